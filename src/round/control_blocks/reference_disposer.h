#pragma once

#include <jni.h>

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <vector>

namespace heapbridge::round {

// Deletes global references on a second thread, while a large round goes on making weak ones. Both JVMs guard
// the two kinds with separate locks, and deleting is half the work of unrooting.
//
// The round never waits for that thread to be scheduled: it deletes whatever the thread has not taken.
class ReferenceDisposer {
 public:
  // Starts the thread, which never ends. With one core, or if that fails, the round's thread does everything.
  explicit ReferenceDisposer(JNIEnv* env);

  // Makes room for that many, so that add() cannot fail.
  void begin(std::size_t most);
  void add(JNIEnv* env, jobject global) noexcept {
    if (!is_shared_) {
      env->DeleteGlobalRef(global);
      return;
    }
    globals_[added_++] = global;
    if (added_ % kBatchSize == 0) offer();
  }
  // Returns once all are deleted.
  void finish(JNIEnv* env) noexcept;

 private:
  static constexpr std::size_t kBatchSize = 256;

  void offer() noexcept;
  void delete_offered(JNIEnv* env, std::unique_lock<std::mutex>& lock) noexcept;
  void run(JavaVM* vm) noexcept;

  std::vector<jobject> globals_;
  std::size_t added_ = 0;
  std::size_t backlog_ = 0;  // At which to wake the thread.
  bool is_shared_ = false;
  bool has_started_ = false;
  bool has_thread_ = false;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_done_;
  std::size_t offered_ = 0;
  std::size_t taken_ = 0;
  std::size_t deleted_ = 0;
};

}  // namespace heapbridge::round
