// The mirror of the deferred rounds, which stays in the Java heap while Java's own collections give verdicts.
//
// A decision changes only what differs. Reading a weak reference, or storing one in a young array, keeps the
// object alive through a concurrent marking; if each decision did that to every member, frequent host
// collections would stop all verdicts. The order of the edits makes every moment safe: until the new mirror
// is complete, each of its edges is either in place or has a rooted target.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "round/array_cache.h"
#include "round/candidates.h"
#include "round/decision.h"
#include "round/mirror_editor.h"

namespace heapbridge::round {

class StandingMirror {
 public:
  StandingMirror(SlotTable& slots, MirrorEditor& editor, MirrorPlanner& planner)
      : slots_(slots), editor_(editor), planner_(planner) {}

  // Roots the departing, writes the new round's mirror, and unroots its members. If it throws, it has
  // dissolved the whole mirror instead, which leaves every peer rooted.
  void apply(JavaHeap& java, const Decision& decision);

  // Frees the peers and arrays that Java has collected.
  void harvest(JavaHeap& java) noexcept;

  void dissolve(JavaHeap& java);

  // How many objects a harvest tests.
  [[nodiscard]] std::size_t size() const { return watched_.size(); }
  [[nodiscard]] std::int64_t ever_unrooted() const { return ever_unrooted_; }

 private:
  void edit(JavaHeap& java, const Decision& decision);
  bool root_differences(JavaHeap& java, const graph::Mirror& mirror, const Decision& decision);
  void find_arrays(const graph::Mirror& mirror, const Decision& decision);
  void make_arrays(JavaHeap& java, const graph::Mirror& mirror, const Decision& decision);
  void release_array(JavaHeap& java, Handle array, SlotTable::Vacancies& vacancies) noexcept;
  void weigh(const graph::Mirror& mirror, const Decision& decision);
  [[nodiscard]] Handle handle_of(graph::Target target, const Decision& decision) const;
  void watch(Handle handle);
  void forget_all() noexcept;

  SlotTable& slots_;
  MirrorEditor& editor_;
  MirrorPlanner& planner_;
  ArrayCache cache_;
  std::vector<Handle> watched_;        // Every unrooted slot, and some that no longer are.
  std::vector<Handle> rooted_arrays_;  // Targets of arrays that could not be made, until every round ends.
  std::int64_t ever_unrooted_ = 0;
  bool standing_ = false;

  // For the decision in hand.
  std::vector<Handle> arrays_;  // By the mirror's array numbers.
  std::vector<std::uint32_t> new_arrays_;
  std::vector<graph::Mirror::Holder> changed_;
  std::vector<SlotIndex> rooted_;
  std::vector<SlotIndex> stay_rooted_;
  std::vector<SlotIndex> batch_;
  std::vector<JavaHeap::Link> links_;
  std::vector<graph::NodeId> owners_;
};

}  // namespace heapbridge::round
