#include "round/control_blocks/reference_disposer.h"

#include <pthread.h>

#include <algorithm>
#include <span>
#include <thread>
#include <utility>

#include "jvm/threads.h"
#include "support/buffers.h"
#include "support/error.h"

namespace heapbridge::round {
namespace {

// Waking the thread takes as long as deleting some hundreds.
constexpr std::size_t kFewestToShare = 2048;
// It is a little faster than the round, so it needs a backlog to stay awake. That doubles each time, in case
// the two share a core.
constexpr std::size_t kFirstBacklog = 512;
constexpr const char* kThreadName = "bridge deleter";

}  // namespace

ReferenceDisposer::ReferenceDisposer(JNIEnv* env) {
  JavaVM* vm = nullptr;
  if (std::thread::hardware_concurrency() < 2 || env->GetJavaVM(&vm) != JNI_OK) return;
  if (catch_errors([&] { std::thread([this, vm] { run(vm); }).detach(); }) != HEAPBRIDGE_OK) return;
  // A thread that is still attaching when the process exits could crash it.
  std::unique_lock lock(mutex_);
  is_done_.wait(lock, [&] { return has_started_; });
}

void ReferenceDisposer::begin(std::size_t most) {
  if (is_oversized(globals_, most)) globals_ = std::vector<jobject>();
  backlog_ = kFirstBacklog;
  is_shared_ = has_thread_ && most >= kFewestToShare;
  if (is_shared_ && globals_.size() < most) globals_.resize(most);
}

void ReferenceDisposer::offer() noexcept {
  std::unique_lock lock(mutex_);
  offered_ = added_;
  if (offered_ - taken_ < backlog_) return;
  lock.unlock();
  backlog_ *= 2;
  has_work_.notify_one();
}

void ReferenceDisposer::delete_offered(JNIEnv* env, std::unique_lock<std::mutex>& lock) noexcept {
  while (taken_ != offered_) {
    const std::span batch = std::span(globals_).subspan(taken_, std::min(kBatchSize, offered_ - taken_));
    taken_ += batch.size();
    lock.unlock();
    for (jobject global : batch) env->DeleteGlobalRef(global);
    lock.lock();
    deleted_ += batch.size();
  }
}

void ReferenceDisposer::finish(JNIEnv* env) noexcept {
  if (!is_shared_) return;
  std::unique_lock lock(mutex_);
  offered_ = std::exchange(added_, 0);
  delete_offered(env, lock);
  is_done_.wait(lock, [&] { return deleted_ == offered_; });
  offered_ = taken_ = deleted_ = 0;
}

void ReferenceDisposer::run(JavaVM* vm) noexcept {
  pthread_setname_np(pthread_self(), kThreadName);
  JNIEnv* env = nullptr;
  const heapbridge_status status = catch_errors([&] { env = jvm::attach_current_thread(vm, kThreadName); });
  std::unique_lock lock(mutex_);
  has_thread_ = status == HEAPBRIDGE_OK;
  has_started_ = true;
  is_done_.notify_one();
  while (has_thread_) {
    has_work_.wait(lock, [&] { return taken_ != offered_; });
    delete_offered(env, lock);
    is_done_.notify_one();
  }
}

}  // namespace heapbridge::round
