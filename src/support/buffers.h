#pragma once

#include <cstddef>
#include <vector>

namespace heapbridge {

// Rounds reuse their buffers, since fresh pages cost more than the work done in them. But one huge graph
// should not hold its memory for ever: this says when to start afresh.
template <typename T>
bool is_oversized(const std::vector<T>& buffer, std::size_t needed) {
  constexpr std::size_t kAlwaysKept = std::size_t{1} << 17;
  return buffer.capacity() > kAlwaysKept && buffer.capacity() / 16 > needed;
}

}  // namespace heapbridge
