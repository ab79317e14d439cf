// The exports by which C# arranges a clean exit.
#include "jvm/shutdown.h"

#include "support/error.h"

extern "C" HEAPBRIDGE_API heapbridge_status heapbridge_clr_run_shutdown_hooks(JavaVM* vm) {
  return heapbridge::catch_errors([&] { heapbridge::jvm::run_shutdown_hooks(vm); });
}

extern "C" HEAPBRIDGE_API heapbridge_status heapbridge_clr_stop_java_at_exit(JavaVM* vm) {
  return heapbridge::catch_errors([&] { heapbridge::jvm::stop_at_exit(vm); });
}
