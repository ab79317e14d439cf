#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <shared_mutex>

#include "object_set.h"
#include "round/java_heap.h"
#include "round/slot_table.h"

namespace heapbridge::test {

// A Java heap small enough to search. Like a JVM it lets threads run together and stops them all to collect.
// Its words are relaxed atomics, so that it orders nothing that a real JVM might not, and hides no race.
class SimulatedJava {
 public:
  template <typename T>
  struct Word {
    std::atomic<T> value{};
    [[nodiscard]] T get() const { return value.load(std::memory_order_relaxed); }
    void set(T next) { value.store(next, std::memory_order_relaxed); }
    T add(T bits) { return value.fetch_or(bits, std::memory_order_relaxed); }
    void remove(T bits) { value.fetch_and(~bits, std::memory_order_relaxed); }
  };
  struct Object {
    Word<ObjectSet> fields;  // The program's.
    Word<ObjectSet> mirror;  // A holder's one edge, or an array's elements.
    std::atomic<int> pins{0};
  };

  // Returns kNoObject if the heap is full. The caller must root the object before Java can collect.
  unsigned allocate();
  // Makes a peer, or returns kNoHandle if the heap is full.
  round::Handle add_peer(round::SlotTable& slots, round::Kind kind);
  void collect();
  [[nodiscard]] ObjectSet reachable() const;

  static unsigned object_of(jobject reference);

  std::array<Object, kMaxObjects> objects;
  std::array<Word<ObjectSet>, std::size_t{2} * kMaxObjects> roots;  // By slot; at most one object each.
  Word<ObjectSet> statics;
  Word<ObjectSet> stacks;
  Word<ObjectSet> alive;
  Word<ObjectSet> weakly_referenced;
  Word<ObjectSet> taken;   // Alive, or not to be reused while a cleared weak reference names it.
  ObjectSet reserved = 0;  // Never given to an array.
  bool has_room_for_arrays = true;
  std::shared_mutex safepoint;

  class View final : public round::JavaHeap {
   public:
    // `before_step` runs before each read or write of the Java heap, down to each element of a batch.
    explicit View(SimulatedJava& java, std::function<void(std::uint64_t step)> before_step = {})
        : java_(java), before_step_(std::move(before_step)) {}

    void set_root(round::SlotIndex slot, jobject object) override;
    jweak make_weak(round::SlotIndex rooted) override;
    void delete_weak(jweak weak) noexcept override;
    bool is_collected(jweak weak) noexcept override;
    jobject make_pin(jweak weak) override;
    void delete_pin(jobject pin) noexcept override;
    void root(std::span<const round::SlotIndex> slots, std::span<const jweak> weaks,
              std::span<std::uint8_t> verdicts) override;
    void unroot(std::span<const round::SlotIndex> slots) override;
    std::size_t make_arrays(std::span<const NewArray> arrays) override;
    void link(std::span<const Link> links) override;
    void collect() override;

    std::function<void()> before_pin;

   private:
    enum class Operation : std::uint8_t { kRoot, kTest, kUnpin, kNewArray, kLink, kCollect };
    void announce(Operation operation, std::uint64_t detail);
    std::shared_lock<std::shared_mutex> step(Operation operation, std::uint64_t detail);

    SimulatedJava& java_;
    std::function<void(std::uint64_t)> before_step_;
  };
};

}  // namespace heapbridge::test
