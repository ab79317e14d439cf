#include "jvm/launcher.h"
#include "jvm/threads.h"
#include "support/error.h"

using heapbridge::catch_errors;
using heapbridge::Error;

heapbridge_status heapbridge_jvm_start(const heapbridge_jvm_options* options, JavaVM** vm) {
  return catch_errors([&] {
    if (vm == nullptr) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "vm is null");
    *vm = heapbridge::jvm::launch(options == nullptr ? heapbridge_jvm_options{} : *options);
  });
}

heapbridge_status heapbridge_jvm_attach(JavaVM* vm, JNIEnv** env) {
  return catch_errors([&] {
    if (vm == nullptr || env == nullptr) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "vm or env is null");
    *env = heapbridge::jvm::attach_current_thread(vm);
  });
}
