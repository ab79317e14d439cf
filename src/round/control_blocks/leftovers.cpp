#include "round/control_blocks/leftovers.h"

#include "jvm/classes.h"

namespace heapbridge::round {

Leftovers::Leftovers(JNIEnv* env) {
  const jvm::Local type = jvm::require_class(env, "heapbridge/android/Leftovers");
  const auto method = [&](const char* name, const char* signature = "(Ljava/lang/Object;)V") {
    return jvm::checked(env, env->GetStaticMethodID(type.get(), name, signature),
                        "looking up heapbridge.android.Leftovers");
  };
  pin_ = method("pin");
  unpin_ = method("unpin");
  add_uncleared_ = method("addUncleared");
  take_uncleared_ = method("takeUncleared", "()[Ljava/lang/Object;");
  type_ = jvm::new_global(env, type.get());
}

void Leftovers::call(JNIEnv* env, jmethodID method, jobject peer, const char* doing) const {
  const jvalue argument{.l = peer};
  env->CallStaticVoidMethodA(type_, method, &argument);
  jvm::check(env, doing);
}

void Leftovers::add_uncleared(JNIEnv* env, jobject peer) {
  has_uncleared_ = true;
  call(env, add_uncleared_, peer, "noting a peer that keeps its edges");
}

jvm::Local<jobjectArray> Leftovers::take_uncleared(JNIEnv* env) {
  if (!has_uncleared_) return {env, nullptr};
  jvm::Local peers(env,
                   static_cast<jobjectArray>(env->CallStaticObjectMethodA(type_, take_uncleared_, nullptr)));
  jvm::check(env, "listing the peers that kept their edges");
  has_uncleared_ = false;
  return peers;
}

}  // namespace heapbridge::round
