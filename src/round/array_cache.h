#pragma once

#include <cstddef>
#include <span>
#include <unordered_map>
#include <vector>

#include "round/handle.h"

namespace heapbridge::round {

// The standing mirror's arrays, by content. An array never changes, so a holder whose targets are the same
// as in the last round finds the same array, and nothing needs writing.
class ArrayCache {
 public:
  // `elements` is sorted. Returns kNoHandle if there is no such array.
  [[nodiscard]] Handle find(std::span<const Handle> elements) const;
  void insert(std::span<const Handle> elements, Handle array);
  void erase(Handle array) noexcept;
  void clear() noexcept;

 private:
  struct Hash {
    std::size_t operator()(std::span<const Handle> elements) const noexcept;
  };
  struct Equal {
    bool operator()(std::span<const Handle> a, std::span<const Handle> b) const noexcept;
  };

  std::unordered_map<Handle, std::vector<Handle>> contents_;
  std::unordered_map<std::span<const Handle>, Handle, Hash, Equal> arrays_;  // Keys point into `contents_`.
};

}  // namespace heapbridge::round
