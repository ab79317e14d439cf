#pragma once

#include <bit>
#include <cstdint>

namespace heapbridge::test {

// The simulated heaps have at most 64 objects each, so a set of them is a word.
using ObjectSet = std::uint64_t;
inline constexpr unsigned kMaxObjects = 64;
inline constexpr unsigned kNoObject = kMaxObjects;

constexpr ObjectSet only(unsigned object) {
  return object == kNoObject ? 0 : ObjectSet{1} << object;
}

constexpr bool contains(ObjectSet set, unsigned object) {
  return (set & only(object)) != 0;
}

template <typename Visit>
void for_each(ObjectSet set, const Visit& visit) {
  for (; set != 0; set &= set - 1) visit(static_cast<unsigned>(std::countr_zero(set)));
}

template <typename Targets>
ObjectSet closure(ObjectSet set, const Targets& targets_of) {
  for (ObjectSet followed = 0; followed != set;) {
    const ObjectSet fresh = set & ~followed;
    followed = set;
    for_each(fresh, [&](unsigned object) { set |= targets_of(object); });
  }
  return set;
}

}  // namespace heapbridge::test
