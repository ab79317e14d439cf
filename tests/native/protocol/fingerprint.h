#pragma once

#include <cstdint>
#include <initializer_list>

namespace heapbridge::test {

// Folds `value` into `hash`. Two of ten million states share a fingerprint about once in 400,000 searches.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  for (const std::uint64_t word : {std::uint64_t{1}, value}) {
    hash = (hash ^ word) * 0xd6e8feb86659fd93;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace heapbridge::test
