// The real rounds and the real mirror thread, against program threads that run at the same time. Under
// ThreadSanitizer it looks for races; the model's steps are too coarse for those.
#include <gtest/gtest.h>

#include <atomic>
#include <mutex>
#include <random>
#include <shared_mutex>
#include <thread>
#include <utility>
#include <vector>

#include "round/mirror_thread.h"
#include "round/peers.h"
#include "simulated_host.h"
#include "simulated_java.h"
#include "support/error.h"

namespace heapbridge::test {
namespace {

constexpr int kTurns = 4000;
constexpr unsigned kThreads = 3;

struct Process {
  round::Statistics statistics;
  round::SlotTable slots{statistics, 2 * kMaxObjects};
  round::MirrorThread mirror_thread;
  round::Rounds rounds{slots, statistics, mirror_thread};
  SimulatedJava java;
  // Held by managed code and by the host's collector. Native code, and so every call into the bridge, runs
  // without it.
  std::mutex host_mutex;
  SimulatedHost host;
  std::atomic<int> losses{0};

  void collect_host(int generation, round::RoundKind kind) {
    const std::scoped_lock stopped(host_mutex);
    host.collect(rounds, generation, kind, {});
  }
};

// Keeps one listener in a Java static. The listener holds two wrappers, whose objects nothing else holds.
class ProgramThread {
 public:
  ProgramThread(Process& process, unsigned seed) : process_(process), java_(process.java), random_(seed) {}

  void run() {
    for (int turn = 0; turn < kTurns; ++turn) {
      if (catch_errors([&] { listener_ == kNoObject ? make_listener() : take_upcall(); }) != HEAPBRIDGE_OK) {
        ++process_.losses;
      }
      {
        const std::scoped_lock managed(process_.host_mutex);
        process_.host.roots &= ~std::exchange(locals_, 0);
      }
      if (random_() % 3 == 0)
        process_.collect_host(static_cast<int>(random_() % 3), round::RoundKind::kDeferred);
      if (random_() % 64 == 0) process_.collect_host(round::kOldestGeneration, round::RoundKind::kExact);
    }
    drop_listener();
  }

 private:
  // Returns a host object that this thread roots, or kNoObject if a heap is full.
  unsigned make_peer(round::Kind kind) {
    std::unique_lock managed(process_.host_mutex);
    const auto object = static_cast<unsigned>(std::countr_one(process_.host.alive));
    if (object == kNoObject) return object;
    process_.host.alive |= only(object);
    hold(only(object));
    managed.unlock();
    const round::Handle peer = process_.java.add_peer(process_.slots, kind);
    managed.lock();
    process_.host.objects.at(object).peer = peer;
    return peer == round::kNoHandle ? kNoObject : object;
  }

  void hold(ObjectSet objects) {
    process_.host.roots |= objects;
    locals_ |= objects;
  }

  round::Handle handle_of(unsigned object) {
    const std::scoped_lock managed(process_.host_mutex);
    return process_.host.objects.at(object).peer;
  }

  void make_listener() {
    const unsigned listener = make_peer(round::Kind::kHolder);
    if (listener == kNoObject) return;
    listener_ = listener;
    java_half_ = only(SimulatedJava::object_of(process_.slots.of(handle_of(listener)).weak));
    {
      const std::shared_lock running(process_.java.safepoint);
      process_.java.statics.add(java_half_);
    }
    replace_wrapper(kNoObject);
    replace_wrapper(kNoObject);
  }

  void drop_listener() {
    const std::shared_lock running(process_.java.safepoint);
    process_.java.statics.remove(std::exchange(java_half_, 0));
    listener_ = kNoObject;
  }

  void replace_wrapper(unsigned old) {
    const ObjectSet fresh = only(make_peer(round::Kind::kWrapper));
    const std::scoped_lock managed(process_.host_mutex);
    ObjectSet& fields = process_.host.objects.at(listener_).fields;
    fields = (fields & ~only(old)) | fresh;
  }

  void take_upcall() {
    const unsigned listener = listener_;
    ObjectSet wrappers = 0;
    {
      const std::scoped_lock managed(process_.host_mutex);
      if (!contains(process_.host.alive, listener)) ++process_.losses;
      wrappers = process_.host.objects.at(listener).fields;
      hold(only(listener) | wrappers);
    }
    const round::Handle peer = handle_of(listener);
    round::rescue(java_, round::live_slot(process_.slots, peer), process_.statistics);
    // From here on, only the rescue keeps the wrappers' objects alive.
    const bool lets_go = random_() % 4 == 0;
    if (lets_go) drop_listener();
    if (lets_go && random_() % 2 == 0) round::dispose(java_, process_.slots, peer);
    if (random_() % 2 == 0)
      process_.collect_host(static_cast<int>(random_() % 3), round::RoundKind::kDeferred);

    for_each(wrappers, [&](unsigned wrapper) {
      const round::Handle handle = handle_of(wrapper);
      if (java_.is_collected(round::live_slot(process_.slots, handle).weak)) ++process_.losses;
      if (lets_go || random_() % 8 != 0) return;
      round::dispose(java_, process_.slots, handle);
      replace_wrapper(wrapper);
    });
  }

  Process& process_;
  SimulatedJava::View java_;
  std::mt19937 random_;
  unsigned listener_ = kNoObject;
  ObjectSet java_half_ = 0;
  ObjectSet locals_ = 0;
};

TEST(Threads, LoseNothingAndLeakNothing) {
  const refs::Counts before = refs::counters.read();
  Process process;
  std::jthread mirror([&] {
    SimulatedJava::View java(process.java);
    process.mirror_thread.run(process.rounds, java, [&] { (void)process.rounds.retention(); });
  });
  {
    const std::jthread java_collector([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        process.java.collect();
        process.mirror_thread.note_java_collection();
        std::this_thread::yield();
      }
    });
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (unsigned seed = 0; seed < kThreads; ++seed)
      threads.emplace_back([&, seed] { ProgramThread(process, seed).run(); });
  }
  process.collect_host(round::kOldestGeneration, round::RoundKind::kExact);
  process.mirror_thread.harvest_now();
  process.mirror_thread.stop();
  mirror.join();
  process.java.collect();

  const heapbridge_statistics counters = process.statistics.read();
  EXPECT_EQ(process.losses, 0);
  EXPECT_EQ(counters.failures, 0);
  EXPECT_GT(counters.rescues, 100);
  EXPECT_GT(counters.freed_holders, 100);
  EXPECT_EQ(counters.slots, 0);
  EXPECT_EQ(refs::counters.read(), before);
  EXPECT_EQ(process.host.alive, 0);
  EXPECT_EQ(process.java.alive.get(), 0);
}

}  // namespace
}  // namespace heapbridge::test
