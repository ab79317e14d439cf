// Remembers which method each kind of call resolved to.
#pragma once

#include <jni.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

// Keep in step with Operation.cs and Target.java.
enum class Operation : std::uint8_t { kConstruct = 0, kCallStatic = 1, kCallInstance = 2 };

// All that overload resolution depends on.
struct CallShape {
  Operation operation;
  std::u16string_view name;
  std::span<const std::int32_t> types;  // The receiver's class, then overload_type() of each argument.
};

// Holds nothing strongly, so a class loader can still be collected. A target is found only for a live
// receiver, whose class keeps the method and its parameter types loaded.
struct Target {
  jmethodID method;
  Kind result;                   // kVoid, a primitive or kObject.
  std::vector<Kind> parameters;  // Primitives or kObject. Leaves out the array if `varargs` is set.
  jweak varargs;                 // The element class, if the remaining arguments go into an array.
  jclass trampoline;             // If set, `method` is a static method of it, which takes the receiver last.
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
