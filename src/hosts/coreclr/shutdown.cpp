// The export that C# calls as the process exits.
#include "jvm/launcher.h"
#include "support/error.h"

extern "C" HEAPBRIDGE_API heapbridge_status heapbridge_clr_run_shutdown_hooks(JavaVM* vm) {
  return heapbridge::catch_errors([&] { heapbridge::jvm::run_shutdown_hooks(vm); });
}
