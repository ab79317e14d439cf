#include "round/exact_round.h"

#include <algorithm>

namespace heapbridge::round {

void ExactRound::run(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers) {
  if (mirror.holders.empty()) return;
  statistics_.add(&Counters::rounds, 1);
  statistics_.add(&Counters::exact_rounds, 1);
  try {
    write(java, mirror, peers);
    {
      const TimeScope timer(statistics_, &Counters::forced_java_ns);
      statistics_.add(&Counters::forced_java_collections, 1);
      java.collect();
    }
    restore(java, mirror, peers);
  } catch (...) {
    editor_.recover(java);
    throw;
  }
}

void ExactRound::write(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers) {
  const TimeScope timer(statistics_, &Counters::mirror_ns);
  arrays_.clear();
  for (std::uint32_t number = 0; number < mirror.array_count(); ++number) {
    arrays_.push_back({.slot = index_of(slots_.allocate(Kind::kArray)),
                       .length = static_cast<std::uint32_t>(mirror.array(number).size())});
  }
  const std::size_t made = java.make_arrays(arrays_);
  const auto slot_of = [&](graph::Target target) {
    return graph::is_array(target) ? arrays_[graph::array_number(target)].slot : index_of(peers[target]);
  };

  links_.clear();
  std::vector<SlotIndex> stay_rooted;  // The targets of arrays that a full Java heap had no room for.
  for (std::uint32_t number = 0; number < mirror.array_count(); ++number) {
    std::uint32_t element = 0;
    for (const graph::Target target : mirror.array(number)) {
      if (number < made) {
        links_.push_back({.source = arrays_[number].slot, .element = element++, .target = slot_of(target)});
      } else {
        stay_rooted.push_back(slot_of(target));
      }
    }
  }
  unrooted_.clear();
  batch_.clear();
  for (const graph::Mirror::Holder& holder : mirror.holders) {
    const SlotIndex index = index_of(peers[holder.node]);
    unrooted_.push_back(index);
    if (holder.target != graph::kNoTarget) {
      links_.push_back(
          {.source = index, .element = JavaHeap::kHolderField, .target = slot_of(holder.target)});
    } else if (slots_[index].link != kNoHandle) {
      batch_.push_back(index);  // Left by a failed round.
    }
  }
  for (const graph::NodeId wrapper : mirror.wrappers) unrooted_.push_back(index_of(peers[wrapper]));
  for (const JavaHeap::NewArray& array : std::span(arrays_).first(made)) unrooted_.push_back(array.slot);
  leave_rooted(unrooted_, stay_rooted);
  batch_.reserve(mirror.holders.size() + mirror.wrappers.size());

  editor_.unlink(java, batch_);
  editor_.link(java, links_);
  editor_.unroot(java, unrooted_);
}

void ExactRound::restore(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers) {
  const TimeScope timer(statistics_, &Counters::mirror_ns);
  batch_.clear();
  for (const graph::Mirror::Holder& holder : mirror.holders) {
    if (holder.node == holder.head) batch_.push_back(index_of(peers[holder.node]));
  }
  const bool has_rings = batch_.size() < mirror.holders.size();
  for (const graph::NodeId wrapper : mirror.wrappers) batch_.push_back(index_of(peers[wrapper]));
  editor_.root(java, batch_);

  if (has_rings) {
    MirrorEditor::Verdicts verdicts(editor_);
    batch_.clear();
    for (const graph::Mirror::Holder& holder : mirror.holders) {
      if (holder.node == holder.head) continue;
      if (slots_.of(peers[holder.head]).stamp().has(Stamp::kFreed)) {
        verdicts.declare_freed(slots_.of(peers[holder.node]));
      } else {
        batch_.push_back(index_of(peers[holder.node]));
      }
    }
    editor_.root(java, batch_);
  }

  // Only now is it safe to clear: Java may collect again at any moment.
  batch_.clear();
  for (const JavaHeap::Link& link : links_) {
    if (link.element == JavaHeap::kHolderField) batch_.push_back(link.source);
  }
  editor_.unlink(java, batch_);
  SlotTable::Vacancies vacancies(slots_);
  for (const JavaHeap::NewArray& array : arrays_) {
    if (slots_[array.slot].unrooted) {
      editor_.release_unrooted(java, array.slot, vacancies);
    } else {
      editor_.release(java, array.slot, vacancies);
    }
  }
}

void ExactRound::find_survivors(const Candidates& candidates, std::span<std::uint8_t> keep) {
  pending_.clear();
  for (graph::NodeId node = 0; node < candidates.peers.size(); ++node) {
    if (candidates.peers[node] == kNoHandle) continue;
    const Stamp stamp = slots_.of(candidates.peers[node]).stamp();
    if (stamp.kind() == Kind::kHolder && !stamp.has(Stamp::kFreed)) pending_.push_back(node);
  }
  std::ranges::fill(keep, 0);
  graph::flag_reachable(candidates.graph, pending_, keep);
}

}  // namespace heapbridge::round
