#pragma once

#include <heapbridge/heapbridge.h>

#include <cstdint>

namespace heapbridge::round {

using SlotIndex = std::uint32_t;

// A slot's index in the low half, and the generation of its use in the high half.
using Handle = heapbridge_peer;
inline constexpr Handle kNoHandle = 0;

constexpr SlotIndex index_of(Handle handle) {
  return static_cast<SlotIndex>(handle);
}

enum class Kind : std::uint8_t {
  kVacant = 0,
  kWrapper = HEAPBRIDGE_WRAPPER,
  kHolder = HEAPBRIDGE_HOLDER,
  kArray = 3,  // Mirrored edges that do not fit in a holder's one field.
};

}  // namespace heapbridge::round
