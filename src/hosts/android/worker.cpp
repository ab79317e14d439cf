#include "hosts/android/worker.h"

#include <pthread.h>

#include <thread>
#include <utility>

#include "hosts/android/host.h"
#include "jvm/threads.h"
#include "support/error.h"

namespace heapbridge::android {
namespace {

constexpr const char* kThreadName = "bridge rounds";

}  // namespace

Worker::Worker() {
  jobs_.reserve(8);  // A runtime has one round out at a time, so posting never allocates.
  std::thread([this] { run(); }).detach();
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return has_started_; });
}

void Worker::post(std::function<void()> job) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  changed_.notify_one();
}

JNIEnv* Worker::env() {
  if (host() == nullptr) throw Error(HEAPBRIDGE_UNAVAILABLE, "heapbridge_android_init has not succeeded");
  return jvm::attach_current_thread(host()->vm(), kThreadName);
}

void Worker::run() noexcept {
  pthread_setname_np(pthread_self(), kThreadName);
  (void)catch_errors(env);  // Each job tries again, and reports.
  std::unique_lock lock(mutex_);
  has_started_ = true;
  changed_.notify_one();
  while (true) {
    changed_.wait(lock, [&] { return !jobs_.empty(); });
    const std::function<void()> job = std::move(jobs_.front());
    jobs_.erase(jobs_.begin());
    lock.unlock();
    job();
    lock.lock();
  }
}

}  // namespace heapbridge::android
