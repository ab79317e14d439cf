#include "round/pacer.h"

#include <utility>

#include "support/error.h"

namespace heapbridge::round {

using namespace std::chrono_literals;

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
    // Java's own threads can fill its heap while the host makes no call.
    const std::uint64_t pauses = store_.collector().pauses();
    if (std::exchange(java_pauses, pauses) != pauses) look_at_java(env, kNoCallee, kNoCallee);

    bool took_a_step = false;
    store_.statistics().run_or_report([&] { took_a_step = relieve_host(env); });

    std::unique_lock lock(mutex_);
    ++steps_;
    stepped_.notify_all();
    woken_.wait(lock, [&] { return has_news_ || took_a_step; });
    has_news_ = false;
  }
}

void Pacer::wake() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    has_news_ = true;
  }
  woken_.notify_one();
}

void Pacer::after_host_collection(int generation) noexcept {
  if (generation == kOldestGeneration) {
    survivor_bytes_ = host_.heap_bytes();
    // Until the candidates have been weighed, they may be most of the survivors.
    std::int64_t none = HostPacing::kNoGoal;
    if (rounds_.is_behind()) heap_goal_.compare_exchange_strong(none, survivor_bytes_ + host_pacing_.floor());
  }
  if (heap_goal_ != HostPacing::kNoGoal) wake();
}

void Pacer::before_large_allocation() noexcept {
  const std::int64_t goal = heap_goal_;
  if (goal == HostPacing::kNoGoal) return;
  const std::int64_t heap = host_.heap_bytes();
  if (heap > goal) wake();
  if (heap / 2 <= goal || host_.is_finalizer_thread()) return;
  std::unique_lock lock(mutex_);
  stepped_.wait_for(lock, 1s, [&, steps = steps_] { return steps_ != steps; });
}

bool Pacer::relieve_host(JNIEnv* env) {
  const bool is_weighed = !rounds_.is_behind();
  const HostPacing::Step step = host_pacing_.next(
      rounds_.retention(), {.now = host_.heap_bytes(), .after_full_collection = survivor_bytes_});
  if (is_weighed || host_pacing_.heap_goal() != HostPacing::kNoGoal) heap_goal_ = host_pacing_.heap_goal();
  switch (step) {
    case HostPacing::Step::kNone:
      return false;
    case HostPacing::Step::kHastenJava:
      store_.statistics().add(&Counters::requested_java_collections, 1);
      store_.hasten_young_collection(env);
      mirror_thread_.harvest_now();
      break;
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

void Pacer::note_java_out_of_memory() noexcept {
  if (host_.is_finalizer_thread()) return;
  const std::scoped_lock lock(look_mutex_);
  java_pacing_.note_out_of_memory();
  watched_callees_.store(java_pacing_.watched_callees(), std::memory_order_relaxed);
}

void Pacer::look_at_java(JNIEnv* env, Callee last, Callee next) noexcept {
  // Other threads come here, and wait, only if this look outlasts the interval: when the heap is filling.
  const std::scoped_lock lock(look_mutex_);
  // Pacing's own look does not stand in for a caller's, which tells what the last call allocated.
  if (next != kNoCallee) last_look_.store(read_cycles(), std::memory_order_relaxed);
  // A call with too little stack left to look will fail for the same reason, and say so itself.
  (void)catch_errors([&] {
    const JavaPacing::Step step =
        java_pacing_.next({.java = read_java_heap(env),
                           .host_collections = rounds_.settled_collections(),
                           .host_bytes = survivor_bytes_,
                           .peers_made = host_.peers_made(),
                           .peers_let_go = rounds_.progress(),
                           .has_peers = store_.statistics().get(&Counters::slots) != 0,
                           .has_weakly_held = rounds_.retention().weakly_held != 0,
                           .last_callee = last,
                           .next_callee = next});
    if (step == JavaPacing::Step::kNone) return;
    relieve_java(step);
    if (next != kNoCallee) java_pacing_.after_step(read_java_heap(env));
  });
  watched_callees_.store(java_pacing_.watched_callees(), std::memory_order_relaxed);
}

JavaPacing::Heap Pacer::read_java_heap(JNIEnv* env) const {
  // Pauses first, so that one between the two reads is noticed by the next look.
  const std::uint64_t pauses = store_.collector().pauses();
  return {.used = store_.collector().used_bytes(env), .pauses = pauses};
}

void Pacer::relieve_java(JavaPacing::Step step) noexcept {
  const bool young = step == JavaPacing::Step::kCollectYoung;
  const auto collect = [&] {
    collect_host(young ? 1 : kOldestGeneration,
                 step == JavaPacing::Step::kExactRound ? RoundKind::kExact : RoundKind::kDeferred);
  };
  collect();
  // A wrapper that a finalizer can reach outlives the collection that finds it dead.
  if (const std::size_t revived = host_.revived_peers(); std::exchange(revived_peers_, revived) != revived) {
    host_.await_finalizers(young ? 100ms : 500ms);
    collect();
  }
}

void Pacer::collect_host(int generation, RoundKind kind) noexcept {
  store_.statistics().add(&Counters::requested_host_collections, 1);
  host_.collect(generation, kind);
  mirror_thread_.drain();
}

}  // namespace heapbridge::round
