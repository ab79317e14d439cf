#include "round/control_blocks/components.h"

#include <fmt/format.h>

#include "support/buffers.h"
#include "support/error.h"

namespace heapbridge::round {

void Components::reset(std::size_t component_count, std::size_t reference_count) {
  if (component_count > graph::kMaxNodes || reference_count > graph::kMaxNodes) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT,
                fmt::format("a round has {} components and {} cross references, and the limit of each is {}",
                            component_count, reference_count, graph::kMaxNodes));
  }
  if (is_oversized(peers_, peers_.size()) || is_oversized(first_peer_, component_count) ||
      is_oversized(references_, reference_count)) {
    *this = Components();
  }
  peers_.clear();
  first_peer_.resize(1);
  references_.clear();
  all_global_ = true;
  peers_.reserve(component_count);
  first_peer_.reserve(component_count + 1);
  references_.reserve(reference_count);
}

void Components::throw_bad_reference(std::size_t source, std::size_t target) const {
  throw Error(HEAPBRIDGE_INVALID_ARGUMENT,
              fmt::format("a cross reference leads from component {} to {}, and the round has only {}",
                          source, target, size()));
}

}  // namespace heapbridge::round
