#pragma once

#include <heapbridge/android.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace heapbridge::driver {

// As in .NET 11.
struct ControlBlock {
  jobject handle;
  int handle_type;
  int refs_added;
};

// Builds what the runtime posts for a round.
class RoundArguments {
 public:
  // To the component that is not yet ended.
  void add_peer(void* control_block, std::int32_t identity_hash = 0);
  void end_component();
  void add_reference(std::size_t source, std::size_t destination);

  // Valid until the next change.
  heapbridge_cross_references* get();

 private:
  std::vector<heapbridge_handle_context> contexts_;
  std::vector<heapbridge_handle_context*> context_pointers_;
  std::vector<heapbridge_component> components_;
  std::vector<heapbridge_cross_reference> references_;
  std::size_t ended_peers_ = 0;
  heapbridge_cross_references round_{};
};

}  // namespace heapbridge::driver
