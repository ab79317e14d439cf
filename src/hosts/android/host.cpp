#include "hosts/android/host.h"

#include <heapbridge/android.h>

#include <atomic>
#include <mutex>

#include "hosts/android/settings.h"
#include "jvm/references.h"
#include "jvm/threads.h"
#include "refs/log.h"
#include "support/error.h"

namespace heapbridge::android {
namespace {

std::mutex init_mutex;
std::atomic<Host*> the_host{nullptr};
round::Reporter the_reporter;

void initialize(JavaVM* vm, const char* log_options) {
  if (vm == nullptr) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "heapbridge_android_init needs a JavaVM");
  const std::scoped_lock lock(init_mutex);
  if (host() != nullptr) return;
  apply_settings(vm, log_options);
  JNIEnv* env = jvm::attach_current_thread(vm);
  const jvm::PendingExceptionScope pending(env);
  the_host.store(new Host(vm, env), std::memory_order_release);
}

}  // namespace

Host::Host(JavaVM* vm, JNIEnv* env) : vm_(vm), store_(env, reporter()) {}

Host* host() noexcept {
  return the_host.load(std::memory_order_acquire);
}

round::Reporter& reporter() noexcept {
  return the_reporter;
}

}  // namespace heapbridge::android

int heapbridge_android_init(JavaVM* vm, const char* log_options) {
  using namespace heapbridge;
  const heapbridge_status status = catch_errors([&] { android::initialize(vm, log_options); });
  if (status != HEAPBRIDGE_OK) refs::warn(last_error());
  return status;
}
