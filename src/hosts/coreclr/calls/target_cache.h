// Remembers which method each kind of call resolved to.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/coreclr/calls/target.h"

namespace heapbridge::coreclr {

// All that overload resolution depends on.
struct CallShape {
  Operation operation;
  std::u16string_view name;
  std::span<const std::int32_t> types;  // The receiver's class, then overload_type() of each argument.
};

// A hash table that only grows, so that readers need no lock. It is never destroyed: other threads may still
// be calling while the process exits.
class TargetCache {
 public:
  [[nodiscard]] const Target* find(const CallShape& shape) const noexcept;

  // Threads that race may add one shape twice, which is harmless.
  const Target& add(const CallShape& shape, Target target);

 private:
  struct Entry {
    const Entry* next;
    Operation operation;
    std::u16string name;
    std::vector<std::int32_t> types;
    Target target;
  };

  static constexpr int kBucketBits = 13;
  static size_t bucket_of(const CallShape& shape) noexcept;

  std::array<std::atomic<const Entry*>, size_t{1} << kBucketBits> buckets_{};
};

}  // namespace heapbridge::coreclr
