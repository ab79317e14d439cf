#include "round/mirror_thread.h"

#include <utility>

namespace heapbridge::round {
namespace {

// A harvest tests every unrooted peer, and Java may collect often: rest this many times as long as it took.
constexpr int kRestFactor = 20;

}  // namespace

void MirrorThread::run(Rounds& rounds, JavaHeap& java, const std::function<void()>& after_work) noexcept {
  std::size_t size_after_harvest = 0;
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const bool harvest_due = java_collected_ && Clock::now() >= next_harvest_;
    if (!harvest_due && served_ == requested_) {
      if (java_collected_) {
        work_.wait_until(lock, next_harvest_);
      } else {
        work_.wait(lock);
      }
      continue;
    }
    const std::uint64_t request = requested_;
    if (harvest_due) java_collected_ = false;
    lock.unlock();

    rounds.catch_up(java);
    // A harvest also prunes its own list, which would otherwise grow for as long as Java is idle.
    const bool harvests = harvest_due || rounds.harvest_size() > 2 * size_after_harvest + 4096;
    const Clock::time_point start = Clock::now();
    if (harvests) {
      rounds.harvest(java);
      size_after_harvest = rounds.harvest_size();
    }
    const Clock::time_point end = Clock::now();

    lock.lock();
    // Unless harvest_now() has asked again meanwhile.
    if (harvests && requested_ == request) next_harvest_ = end + (end - start) * kRestFactor;
    served_ = request;
    lock.unlock();
    done_.notify_all();
    after_work();
    lock.lock();
  }
}

void MirrorThread::stop() noexcept {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  work_.notify_one();
}

void MirrorThread::wake() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    ++requested_;
  }
  work_.notify_one();
}

void MirrorThread::drain() noexcept {
  std::unique_lock lock(mutex_);
  const std::uint64_t request = ++requested_;
  work_.notify_one();
  done_.wait(lock, [&] { return served_ >= request; });
}

void MirrorThread::note_java_collection() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    java_collected_ = true;
  }
  work_.notify_one();
}

void MirrorThread::harvest_now() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    java_collected_ = true;
    next_harvest_ = {};
    ++requested_;
  }
  drain();
}

}  // namespace heapbridge::round
