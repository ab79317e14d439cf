#pragma once

#include <array>
#include <vector>

#include "object_set.h"
#include "round/host_heap.h"
#include "round/rounds.h"

namespace heapbridge::test {

// A generational host heap small enough to search.
class SimulatedHost final : public round::HostHeap {
 public:
  struct Object {
    ObjectSet fields = 0;
    int generation = 0;
    round::Handle peer = round::kNoHandle;
  };
  // Survivors move up one generation, bar these. CoreCLR does both.
  struct Ageing {
    ObjectSet stay = 0;
    ObjectSet skip = 0;
  };

  void collect(round::Rounds& rounds, int generation, round::RoundKind kind, Ageing ageing);
  [[nodiscard]] ObjectSet reachable_from(ObjectSet set) const;

  std::span<const round::SlotIndex> peers() override { return condemned_peers_; }
  bool is_marked(round::SlotIndex peer) override { return contains(marked_, object_of(peer)); }
  void walk(std::span<const round::SlotIndex> holders, round::Walk& walk) override;
  graph::NodeId node_of(round::SlotIndex peer) override { return node_of_object(object_of(peer)); }
  void find_weak_targets(std::vector<graph::NodeId>& nodes) override;
  void keep(std::span<const std::uint8_t> flags) noexcept override;
  void keep_all_holders() noexcept override;

  std::array<Object, kMaxObjects> objects;
  ObjectSet alive = 0;
  ObjectSet roots = 0;
  ObjectSet weak = 0;  // The targets of weak handles.
  ObjectSet walked = 0;

 private:
  [[nodiscard]] unsigned object_of(round::SlotIndex peer) const;
  [[nodiscard]] graph::NodeId node_of_object(unsigned object) const;

  ObjectSet marked_ = 0;
  std::vector<round::SlotIndex> condemned_peers_;
  std::vector<unsigned> nodes_;
};

}  // namespace heapbridge::test
