// The baseline as a library with the ABI, so that it is driven and timed just as any other is.
#include <heapbridge/android.h>

#include <atomic>
#include <thread>

#include "baseline.h"

namespace {

JavaVM* the_vm = nullptr;
heapbridge::driver::Baseline* baseline = nullptr;
std::atomic<heapbridge_cross_references*> posted{nullptr};

[[noreturn]] void run_rounds(heapbridge_round_callback started, heapbridge_round_callback finished) {
  JNIEnv* env = nullptr;
  the_vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&env), nullptr);
  while (true) {
    posted.wait(nullptr);
    heapbridge_cross_references* round = posted.exchange(nullptr);
    started(round);
    baseline->prepare(env, *round);
    baseline->collect(env);
    baseline->clean_up(env, *round);
    finished(round);
  }
}

}  // namespace

int heapbridge_android_init(JavaVM* vm, const char* /*log_options*/) {
  JNIEnv* env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return HEAPBRIDGE_UNAVAILABLE;
  the_vm = vm;
  baseline = new heapbridge::driver::Baseline(env, "mono/android/IGCUserPeer");
  return HEAPBRIDGE_OK;
}

heapbridge_round_callback clr_initialize_gc_bridge(heapbridge_round_callback started,
                                                   heapbridge_round_callback finished) {
  std::thread(run_rounds, started, finished).detach();
  return [](heapbridge_cross_references* round) {
    posted.store(round);
    posted.notify_one();
  };
}
