#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>

#include "round/java_heap.h"
#include "round/rounds.h"

namespace heapbridge::round {

// The loop of the one thread that edits the mirror. That thread is attached to the JVM beforehand, since
// attaching inside a pause can deadlock, and it never runs host code, so a pause can always wait for it.
class MirrorThread final : public Rounds::Executor {
 public:
  // Runs until stop(). Calls `after_work` whenever the rounds' retention may have changed.
  void run(Rounds& rounds, JavaHeap& java, const std::function<void()>& after_work) noexcept;
  void stop() noexcept;

  void wake() noexcept override;
  void drain() noexcept override;

  // Java has collected, so there may be verdicts. Safe to call from inside the JVM's own pause.
  void note_java_collection() noexcept;
  // drain(), with a harvest.
  void harvest_now() noexcept;

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  std::condition_variable work_;
  std::condition_variable done_;
  std::uint64_t requested_ = 0;
  std::uint64_t served_ = 0;
  bool java_collected_ = false;
  Clock::time_point next_harvest_;
  bool stopping_ = false;
};

}  // namespace heapbridge::round
