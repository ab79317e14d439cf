#include "round/pacer.h"

#include <utility>

#include "support/error.h"

namespace heapbridge::round {
namespace {

// A thread can fill about a megabyte in this time, and a look takes a few hundred nanoseconds.
constexpr std::chrono::microseconds kLookInterval{100};

}  // namespace

Pacer::Pacer(SlotStore& store, Rounds& rounds, MirrorThread& mirror_thread, PacedHost& host,
             std::int64_t host_limit)
    : store_(store),
      rounds_(rounds),
      mirror_thread_(mirror_thread),
      host_(host),
      host_pacing_(host_limit),
      java_pacing_(store.collector().heap_limit()) {}

void Pacer::run(JNIEnv* env) noexcept {
  std::uint64_t java_pauses = 0;
  while (true) {
    {
      std::unique_lock lock(mutex_);
      woken_.wait(lock, [&] { return has_news_; });
      has_news_ = false;
    }
    // Java's own threads can fill its heap while the host makes no call.
    const std::uint64_t pauses = store_.collector().pauses();
    if (std::exchange(java_pauses, pauses) != pauses) look_at_java(env, kNoCallee, kNoCallee);
    const heapbridge_status status = catch_errors([&] {
      while (relieve_host(env)) {
      }
    });
    watches_host_.store(host_pacing_.watches_growth(), std::memory_order_relaxed);
    if (status != HEAPBRIDGE_OK) store_.statistics().report_failure();
  }
}

void Pacer::wake() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
  }
  woken_.notify_one();
}

bool Pacer::relieve_host(JNIEnv* env) {
  switch (host_pacing_.next(rounds_.retention(), host_.heap_bytes())) {
    case HostPacing::Step::kNone:
      return false;
    case HostPacing::Step::kCollectJava:
      store_.statistics().add(&Counters::requested_java_collections, 1);
      store_.collector().request(env);
      mirror_thread_.harvest_now();
      break;
    case HostPacing::Step::kCollectHost:
      collect_host(kOldestGeneration, RoundKind::kDeferred);
      break;
    case HostPacing::Step::kExactRound:
      collect_host(kOldestGeneration, RoundKind::kExact);
      break;
  }
  return true;
}

void Pacer::before_call(JNIEnv* env, Callee callee) noexcept {
  thread_local Callee last_callee = kNoCallee;
  const Callee last = std::exchange(last_callee, callee);
  if ((watched_callees_.load(std::memory_order_relaxed) & JavaPacing::filter_bit(callee)) != 0 ||
      Clock::now() >= next_look_.load(std::memory_order_relaxed)) {
    look_at_java(env, last, callee);
  }
}

void Pacer::look_at_java(JNIEnv* env, Callee last, Callee next) noexcept {
  if (looking_.exchange(true, std::memory_order_acquire)) {
    relieving_.wait(true);  // The heap is filling, and this call could be the one that overflows it.
    return;
  }
  const Clock::time_point start = Clock::now();
  // A call with too little stack left to look will fail for the same reason, and say so itself.
  (void)catch_errors([&] {
    const std::uint64_t java_pauses = store_.collector().pauses();
    relieve_java(java_pacing_.next({.used = store_.collector().used_bytes(env),
                                    .java_pauses = java_pauses,
                                    .host_collections = rounds_.settled_collections(),
                                    .peers_made = host_.peers_made(),
                                    .peers_dead = rounds_.progress(),
                                    .has_peers = store_.statistics().get(&Counters::slots) != 0,
                                    .has_weakly_held = rounds_.retention().weakly_held != 0,
                                    .last_callee = last,
                                    .next_callee = next}));
  });
  watched_callees_.store(java_pacing_.watched_callees(), std::memory_order_relaxed);
  next_look_.store(start + kLookInterval, std::memory_order_relaxed);
  looking_.store(false, std::memory_order_release);
}

void Pacer::relieve_java(JavaPacing::Step step) noexcept {
  if (step == JavaPacing::Step::kNone) return;
  const auto collect = [&] {
    relieving_.store(true);
    next_look_.store({}, std::memory_order_relaxed);
    collect_host(step == JavaPacing::Step::kCollectYoung ? 1 : kOldestGeneration,
                 step == JavaPacing::Step::kExactRound ? RoundKind::kExact : RoundKind::kDeferred);
    relieving_.store(false);
    relieving_.notify_all();
  };
  collect();
  // A wrapper that a finalizer can reach outlives the collection that finds it dead.
  if (step != JavaPacing::Step::kCollectYoung && host_.await_finalizers()) collect();
}

void Pacer::collect_host(int generation, RoundKind kind) noexcept {
  store_.statistics().add(&Counters::requested_host_collections, 1);
  host_.collect(generation, kind);
  mirror_thread_.drain();
}

}  // namespace heapbridge::round
