#pragma once

#include <jni.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <utility>

#include "round/host_pacing.h"
#include "round/java_pacing.h"
#include "round/mirror_thread.h"
#include "round/rounds.h"
#include "round/slot_store.h"
#include "support/cycles.h"

namespace heapbridge::round {

class PacedHost {
 public:
  // Runs a blocking collection of the host's heap.
  virtual void collect(int generation, RoundKind kind) noexcept = 0;
  virtual std::int64_t heap_bytes() noexcept = 0;
  virtual std::uint64_t peers_made() noexcept = 0;
  // Counts the peers that a collection found dead, and then kept for a finalizer.
  virtual std::size_t revived_peers() noexcept = 0;
  virtual void await_finalizers(std::chrono::milliseconds patience) noexcept = 0;
  virtual bool is_finalizer_thread() noexcept = 0;

 protected:
  ~PacedHost() = default;
};

// Takes the steps that HostPacing and JavaPacing call for.
class Pacer {
 public:
  Pacer(SlotStore& store, Rounds& rounds, MirrorThread& mirror_thread, PacedHost& host,
        std::int64_t host_limit);

  // The loop of pacing's own thread. It cannot be the mirror's, since it waits for both collectors.
  [[noreturn]] void run(JNIEnv* env) noexcept;
  void wake() noexcept;

  // Java will not wait for us when its heap is full, so look before each call into it, unless we just did.
  void before_call(JNIEnv* env, Callee callee) noexcept {
    thread_local Callee last_callee = kNoCallee;
    const Callee last = std::exchange(last_callee, callee);
    const bool is_due =
        (watched_callees_.load(std::memory_order_relaxed) & Appetites::filter_bit(callee)) != 0 ||
        claim_look();
    // Finalizers free memory, and a look may be waiting for them.
    if (is_due && !host_.is_finalizer_thread()) [[unlikely]]
      look_at_java(env, last, callee);
  }
  void note_java_out_of_memory() noexcept;
  // Holds back a thread that makes large objects faster than pacing can free them.
  void before_large_allocation() noexcept;
  void after_host_collection(int generation) noexcept;

 private:
  // A thread can fill about a megabyte in this time, and a look takes a few hundred nanoseconds.
  static constexpr std::uint64_t kLookInterval = to_cycles(std::chrono::microseconds(100));

  // Lets one thread through in each interval, so that the others do not fall asleep on look_mutex_.
  bool claim_look() noexcept {
    std::uint64_t last = last_look_.load(std::memory_order_relaxed);
    const std::uint64_t now = read_cycles();
    // Another processor's counter may be a little ahead.
    return now - last + kLookInterval >= 2 * kLookInterval && !host_.is_finalizer_thread() &&
           last_look_.compare_exchange_strong(last, now, std::memory_order_relaxed);
  }
  void look_at_java(JNIEnv* env, Callee last, Callee next) noexcept;
  JavaPacing::Heap read_java_heap(JNIEnv* env) const;
  void relieve_java(JavaPacing::Step step) noexcept;
  bool relieve_host(JNIEnv* env);
  void collect_host(int generation, RoundKind kind) noexcept;

  SlotStore& store_;
  Rounds& rounds_;
  MirrorThread& mirror_thread_;
  PacedHost& host_;

  HostPacing host_pacing_;
  std::atomic<std::int64_t> survivor_bytes_{0};
  std::atomic<std::int64_t> heap_goal_{HostPacing::kNoGoal};

  std::atomic<std::uint64_t> last_look_{0};
  std::atomic<std::uint64_t> watched_callees_{0};
  std::mutex look_mutex_;
  JavaPacing java_pacing_;
  std::size_t revived_peers_ = 0;

  std::mutex mutex_;
  std::condition_variable woken_;
  std::condition_variable stepped_;
  bool has_news_ = false;
  std::uint64_t steps_ = 0;
};

}  // namespace heapbridge::round
