#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hosts/coreclr/address_map.h"
#include "hosts/coreclr/peer_generations.h"
#include "hosts/coreclr/shim.h"
#include "round/host_heap.h"

namespace heapbridge::coreclr {

// The .NET heap during a collection. The collector itself enumerates each object's references, so that no
// knowledge of object layout is needed here.
class HeapWalker final : public round::HostHeap {
 public:
  HeapWalker(const round::SlotTable& slots, const PeerGenerations& generations)
      : slots_(slots), generations_(generations) {}

  void begin(const Marking& marking) { marking_ = marking; }

  std::span<const round::SlotIndex> peers() override { return generations_.condemned(); }
  bool is_marked(round::SlotIndex peer) override;
  void walk(std::span<const round::SlotIndex> holders, round::Walk& walk) override;
  graph::NodeId node_of(round::SlotIndex peer) override { return nodes_.find(object_in(slots_[peer])); }
  void find_weak_targets(std::vector<graph::NodeId>& nodes) override;
  void keep(std::span<const std::uint8_t> flags) noexcept override;
  void keep_all_holders() noexcept override;

 private:
  struct Find {
    Object* object;
    graph::NodeId* entry;
  };
  // An unmarked value of a dependent handle, and the next one with the same key.
  struct Dependent {
    Object* value;
    std::uint32_t next;
  };

  [[nodiscard]] bool is_marked(Object* object) const { return heap::IsPromoted::call(marking_.heap, object); }
  void promote(Object* object) const { marking_.promote(&object, marking_.context, 0); }
  bool promote_now(Object* object) const;

  void find_dependents();
  graph::NodeId read_references(graph::NodeId first, round::Walk& walk);
  void file_references(graph::NodeId first, round::Walk& walk);
  void number_latest_finds();

  template <typename ScanHandles, typename Visit>
  void visit_handles(const Visit& visit);
  template <typename Visit>
  void visit_references(Object* object, const Visit& visit);

  const round::SlotTable& slots_;
  const PeerGenerations& generations_;
  Marking marking_{};
  std::vector<Object*> objects_;  // By node.
  AddressMap nodes_;
  std::vector<Object*> references_;  // Read, and not yet filed.
  std::vector<Find> finds_;
  std::vector<graph::NodeId*> edge_entries_;  // In `nodes_`, since a target may have no node yet.
  std::vector<Dependent> dependents_;
  std::vector<Object*> dependent_keys_;  // The unmarked ones.
  AddressMap first_dependent_;           // By key.
};

}  // namespace heapbridge::coreclr
