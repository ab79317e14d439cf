#include "round/standing_mirror.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "round/round_spew.h"

namespace heapbridge::round {

void StandingMirror::apply(JavaHeap& java, const Decision& decision) {
  standing_ = true;
  try {
    edit(java, decision);
  } catch (...) {
    forget_all();
    editor_.recover(java);
    throw;
  }
}

void StandingMirror::edit(JavaHeap& java, const Decision& decision) {
  const graph::Mirror* mirror = &planner_.plan(decision.candidates());
  spew_mirror(slots_, *mirror, decision.peers);
  // A mirror cannot lead through a holder that Java has collected, so plan again without the dead.
  while (!root_differences(java, *mirror, decision)) {
    harvest(java);
    mirror = &planner_.plan(decision.candidates());
  }

  links_.clear();
  make_arrays(java, *mirror, decision);
  batch_.clear();
  for (const graph::Mirror::Holder& holder : changed_) {
    const SlotIndex source = index_of(decision.peers[holder.node]);
    if (const Handle target = handle_of(holder.target, decision); slots_.find(target) != nullptr) {
      links_.push_back({.source = source, .element = JavaHeap::kHolderField, .target = index_of(target)});
    } else {
      batch_.push_back(source);
    }
  }
  for (const Handle peer : decision.departing) batch_.push_back(index_of(peer));
  editor_.link(java, links_);
  for (const JavaHeap::Link& link : links_) {
    if (link.element == JavaHeap::kHolderField) slots_[link.source].link = slots_.handle_at(link.target);
  }
  editor_.unlink(java, batch_);

  batch_.clear();
  const auto unroot = [&](Handle handle) {
    const Slot* slot = slots_.find(handle);
    if (slot == nullptr || slot->unrooted) return;
    watch(handle);
    batch_.push_back(index_of(handle));
  };
  for (const graph::Mirror::Holder& holder : mirror->holders) unroot(decision.peers[holder.node]);
  for (const graph::NodeId wrapper : mirror->wrappers) unroot(decision.peers[wrapper]);
  for (const Handle array : arrays_) unroot(array);
  if (decision.generation == kOldestGeneration) {
    std::ranges::for_each(std::exchange(rooted_arrays_, {}), unroot);
  }
  for (const SlotIndex index : stay_rooted_) {
    if (slots_[index].stamp().kind() == Kind::kArray) rooted_arrays_.push_back(slots_.handle_at(index));
  }
  leave_rooted(batch_, stay_rooted_);
  weigh(*mirror, decision);
  ever_unrooted_ += std::ssize(batch_);
  editor_.unroot(java, batch_);
}

// Roots the departing, each holder whose edge changes, and the targets of every edge that is to be written.
// Returns false if a holder or array among those turns out to be dead.
bool StandingMirror::root_differences(JavaHeap& java, const graph::Mirror& mirror, const Decision& decision) {
  find_arrays(mirror, decision);
  changed_.clear();
  rooted_.clear();
  const auto root_target = [&](graph::Target target) {
    if (target != graph::kNoTarget) rooted_.push_back(index_of(handle_of(target, decision)));
  };
  for (const graph::Mirror::Holder& holder : mirror.holders) {
    const Handle peer = decision.peers[holder.node];
    if (slots_.of(peer).link == handle_of(holder.target, decision)) continue;
    changed_.push_back(holder);
    rooted_.push_back(index_of(peer));
    root_target(holder.target);
  }
  for (const std::uint32_t number : new_arrays_) std::ranges::for_each(mirror.array(number), root_target);
  editor_.root(java, rooted_);

  const bool found_dead = std::ranges::any_of(rooted_, [&](SlotIndex index) {
    const Stamp stamp = slots_[index].stamp();
    return stamp.has(Stamp::kFreed) && stamp.kind() != Kind::kWrapper;
  });
  if (found_dead) {
    SlotTable::Vacancies vacancies(slots_);
    for (const std::uint32_t number : new_arrays_) release_array(java, arrays_[number], vacancies);
    // The next plan may not use these arrays, and then nothing else would unroot them.
    batch_.clear();
    for (const Handle array : arrays_) {
      if (slots_.find(array) != nullptr && !slots_.of(array).unrooted) batch_.push_back(index_of(array));
    }
    editor_.unroot(java, batch_);
    return false;
  }

  batch_.clear();
  for (const Handle peer : decision.departing) {
    const Stamp stamp = slots_.of(peer).stamp();
    // Most departing wrappers hung on dead holders, and are about to be released.
    if (stamp.kind() == Kind::kHolder || !stamp.has(Stamp::kGone)) batch_.push_back(index_of(peer));
  }
  editor_.root(java, batch_);
  return true;
}

// Finds each of the mirror's arrays in the cache, or gives it a slot and lists it as new.
void StandingMirror::find_arrays(const graph::Mirror& mirror, const Decision& decision) {
  arrays_.clear();
  new_arrays_.clear();
  std::vector<Handle> elements;
  for (std::uint32_t number = 0; number < mirror.array_count(); ++number) {
    elements.clear();
    for (const graph::Target target : mirror.array(number)) elements.push_back(handle_of(target, decision));
    std::ranges::sort(elements);
    Handle array = cache_.find(elements);
    if (array == kNoHandle) {
      array = slots_.allocate(Kind::kArray);
      cache_.insert(elements, array);
      new_arrays_.push_back(number);
    }
    arrays_.push_back(array);
  }
}

// Makes the new arrays and lists their elements in `links_`. One that a full Java heap has no room for is
// released again, and its targets stay rooted.
void StandingMirror::make_arrays(JavaHeap& java, const graph::Mirror& mirror, const Decision& decision) {
  std::vector<JavaHeap::NewArray> wanted;
  wanted.reserve(new_arrays_.size());
  for (const std::uint32_t number : new_arrays_) {
    wanted.push_back({.slot = index_of(arrays_[number]),
                      .length = static_cast<std::uint32_t>(mirror.array(number).size())});
  }
  const std::size_t made = java.make_arrays(wanted);

  stay_rooted_.clear();
  SlotTable::Vacancies vacancies(slots_);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const SlotIndex array = wanted[i].slot;
    std::uint32_t element = 0;
    for (const graph::Target target : mirror.array(new_arrays_[i])) {
      const SlotIndex index = index_of(handle_of(target, decision));
      if (i < made) {
        links_.push_back({.source = array, .element = element++, .target = index});
      } else {
        stay_rooted_.push_back(index);
      }
    }
    if (i < made) {
      slots_[array].weak = java.make_weak(array);
    } else {
      release_array(java, arrays_[new_arrays_[i]], vacancies);
    }
  }
}

void StandingMirror::release_array(JavaHeap& java, Handle array, SlotTable::Vacancies& vacancies) noexcept {
  cache_.erase(array);
  editor_.release(java, index_of(array), vacancies);
}

// Charges each object to the holder from which the walk first reached it.
void StandingMirror::weigh(const graph::Mirror& mirror, const Decision& decision) {
  for (const Handle peer : decision.departing) {
    if (Slot& slot = slots_.of(peer); !slot.stamp().has(Stamp::kFreed)) editor_.set_weight(slot, 0);
  }
  const graph::Graph graph = decision.walk.graph();
  owners_.assign(graph.size(), graph::kNoNode);
  for (const graph::Mirror::Holder& holder : mirror.holders) {
    owners_[holder.node] = holder.node;
    editor_.set_weight(slots_.of(decision.peers[holder.node]), 0);
  }
  for (graph::NodeId node = 0; node < graph.size(); ++node) {
    const graph::NodeId owner = owners_[node];
    if (owner == graph::kNoNode || decision.anchored[node] != 0) continue;
    for (const graph::NodeId target : graph.targets(node)) {
      if (owners_[target] == graph::kNoNode) owners_[target] = owner;
    }
    Slot& slot = slots_.of(decision.peers[owner]);
    const std::int64_t weight = slot.weight + decision.bytes_of(node);
    editor_.set_weight(slot, static_cast<std::uint32_t>(
                                 std::min<std::int64_t>(weight, std::numeric_limits<std::uint32_t>::max())));
  }
}

Handle StandingMirror::handle_of(graph::Target target, const Decision& decision) const {
  if (target == graph::kNoTarget) return kNoHandle;
  return graph::is_array(target) ? arrays_[graph::array_number(target)] : decision.peers[target];
}

void StandingMirror::watch(Handle handle) {
  Slot& slot = slots_.of(handle);
  if (slot.watched) return;
  watched_.push_back(handle);
  slot.watched = true;
}

void StandingMirror::harvest(JavaHeap& java) noexcept {
  MirrorEditor::Verdicts verdicts(editor_);
  SlotTable::Vacancies vacancies(slots_);
  std::size_t tested = 0;
  std::size_t collected = 0;
  std::erase_if(watched_, [&](Handle handle) {
    Slot* slot = slots_.find(handle);
    if (slot == nullptr) return true;
    if (slot->unrooted) {
      const std::size_t peer = slot->counted.load(std::memory_order_relaxed) == Counted::kWeak ? 1 : 0;
      tested += peer;
      if (!java.is_collected(slot->weak)) return false;
      collected += peer;
      verdicts.declare_freed(*slot);
      if (slot->stamp().kind() == Kind::kArray) release_array(java, handle, vacancies);
    }
    slot->watched = false;
    return true;
  });
  if (tested != 0) refs::spew_summary(tested, tested - collected);
}

void StandingMirror::dissolve(JavaHeap& java) {
  if (!standing_) return;
  forget_all();
  try {
    editor_.dissolve(java);
  } catch (...) {
    editor_.recover(java);
    throw;
  }
}

void StandingMirror::forget_all() noexcept {
  for (const Handle handle : watched_) {
    if (Slot* slot = slots_.find(handle); slot != nullptr) slot->watched = false;
  }
  watched_.clear();
  rooted_arrays_.clear();
  standing_ = false;
  cache_.clear();
}

}  // namespace heapbridge::round
