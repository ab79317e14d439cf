#include "round/slot_round.h"

#include <algorithm>

#include "round/round_spew.h"

namespace heapbridge::round {

void SlotRound::run(JavaHeap& java, const graph::Mirror& mirror, std::span<const Handle> peers) {
  if (mirror.holders.empty()) return;
  input_ = {.java = &java, .mirror = &mirror, .peers = peers};
  spew_mirror(slots_, mirror, peers);
  run_exact_round(*this, statistics_);
  spew_verdicts(slots_, mirror, peers);
}

void SlotRound::mirror() {
  JavaHeap& java = *input_.java;
  const graph::Mirror& mirror = *input_.mirror;
  const std::span peers = input_.peers;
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
}

void SlotRound::reroot() {
  JavaHeap& java = *input_.java;
  const graph::Mirror& mirror = *input_.mirror;
  const std::span peers = input_.peers;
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
}

void SlotRound::clear() {
  JavaHeap& java = *input_.java;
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

void SlotRound::find_survivors(const Candidates& candidates, std::span<std::uint8_t> keep) {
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
