#pragma once

#include <jni.h>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace heapbridge::android {

// The bridge's thread, which runs jobs in the order posted. It never ends, so a Worker is never destroyed.
class Worker {
 public:
  // Returns once the thread has tried to attach, which it cannot safely do under a collector's lock.
  Worker();

  // `job` must not throw. Waits for no job, so a collector may call this with the world stopped.
  void post(std::function<void()> job);

  // For jobs: the thread's JNIEnv. Throws Error before heapbridge_android_init, or if the JVM will not
  // attach.
  static JNIEnv* env();

 private:
  [[noreturn]] void run() noexcept;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::function<void()>> jobs_;
  bool has_started_ = false;
};

}  // namespace heapbridge::android
