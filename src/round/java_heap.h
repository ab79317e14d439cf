#pragma once

#include <jni.h>

#include <cstddef>
#include <cstdint>
#include <span>

#include "round/handle.h"

namespace heapbridge::round {

// The Java heap, as one thread of the bridge sees it. Java may collect at any moment, even inside a call.
// A call that throws Error may have done any part of its work.
class JavaHeap {
 public:
  struct NewArray {
    SlotIndex slot;
    std::uint32_t length;
  };
  // Makes the object rooted at `source` point to the one rooted at `target`. If `source` has none, nothing
  // happens.
  struct Link {
    SlotIndex source;
    std::uint32_t element;  // kHolderField, or an index into an array.
    SlotIndex target;       // kNoSlot for null.
  };
  static constexpr std::uint32_t kHolderField = ~std::uint32_t{0};

  JavaHeap() = default;
  JavaHeap(const JavaHeap&) = delete;
  JavaHeap& operator=(const JavaHeap&) = delete;
  virtual ~JavaHeap() = default;

  // One object at a time. These run no Java code, so they work however little stack or heap is left.
  virtual void set_root(SlotIndex slot, jobject object) = 0;  // A cleared weak reference stores null.
  virtual jweak make_weak(SlotIndex rooted) = 0;
  virtual void delete_weak(jweak weak) noexcept = 0;
  virtual bool is_collected(jweak weak) noexcept = 0;  // Does not keep the object alive.
  virtual jobject make_pin(jweak weak) = 0;            // Null if the object was collected.
  virtual void delete_pin(jobject pin) noexcept = 0;

  // In batches.
  virtual void root(std::span<const SlotIndex> slots, std::span<const jweak> objects,
                    std::span<std::uint8_t> alive) = 0;
  virtual void unroot(std::span<const SlotIndex> slots) = 0;
  // Roots a new array at each slot until the heap is full, and returns how many it made.
  virtual std::size_t make_arrays(std::span<const NewArray> arrays) = 0;
  virtual void link(std::span<const Link> links) = 0;

  // Returns once a full collection has run.
  virtual void collect() = 0;
};

}  // namespace heapbridge::round
