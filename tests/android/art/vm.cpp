#include "art/state.h"

namespace heapbridge::art {
namespace {

JavaVM* real_vm = nullptr;

bool is_supported(jint version) {
  return version == JNI_VERSION_1_2 || version == JNI_VERSION_1_4 || version == JNI_VERSION_1_6;
}

jint get_env(JavaVM* /*vm*/, void** env, jint version) {
  *env = nullptr;
  if (!is_supported(version)) return JNI_EVERSION;
  *env = this_thread;
  return this_thread == nullptr ? JNI_EDETACHED : JNI_OK;
}

jint attach(JavaVM* /*vm*/, void** env, void* arguments) {
  if (arguments != nullptr && !is_supported(static_cast<JavaVMAttachArgs*>(arguments)->version)) {
    return JNI_EVERSION;
  }
  void* real = nullptr;
  if (const jint result = real_vm->AttachCurrentThreadAsDaemon(&real, arguments); result != JNI_OK)
    return result;
  *env = this_thread != nullptr ? this_thread : adopt_thread(static_cast<JNIEnv*>(real), true);
  return JNI_OK;
}

jint detach(JavaVM* /*vm*/) {
  this_thread = nullptr;
  return real_vm->DetachCurrentThread();
}

}  // namespace

JavaVM* wrap(JavaVM* real) {
  static JNIInvokeInterface_ functions{};
  functions.GetEnv = get_env;
  functions.AttachCurrentThread = attach;
  functions.AttachCurrentThreadAsDaemon = attach;
  functions.DetachCurrentThread = detach;
  static JavaVM vm{&functions};
  real_vm = real;
  void* env = nullptr;
  if (real->GetEnv(&env, JNI_VERSION_1_6) != JNI_OK) violation("wrap() needs an attached thread");
  adopt_thread(static_cast<JNIEnv*>(env), false);
  return wrapped_vm = &vm;
}

}  // namespace heapbridge::art
