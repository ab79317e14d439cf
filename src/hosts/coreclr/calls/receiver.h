#pragma once

#include <jni.h>

#include "hosts/coreclr/calls/arguments.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/target.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"
#include "support/error.h"

namespace heapbridge::coreclr {

// The object that a member is used on, or null for a static member.
//
// A method is called straight on its peer's weak reference, which saves the two JNI calls of a local one. If
// Dispose and a Java collection get there first, HotSpot throws a NullPointerException. -Xcheck:jni would
// abort instead.
class Receiver {
 public:
  // `named` is the peer or the class through which the member was named.
  Receiver(JNIEnv* env, const Target& target, const Value& named)
      : is_weak_(target.operation == Operation::kCallInstance && named.kind == Kind::kObject &&
                 !java_api().checks_jni),
        local_(is_weak_ ? jvm::Local<>(env, nullptr) : hold(env, target, named)),
        object_(is_weak_                           ? peer_weak_reference(env, named.handle)
                : is_on_instance(target.operation) ? local_.get()
                                                   : nullptr) {
    if (is_weak_) require_fit(env, object_, named, target.owner);
  }

  [[nodiscard]] jobject get() const { return object_; }

  // With an exception pending. Throws in its place, if the receiver was gone.
  void explain_failure(JNIEnv* env, const Value& named) const {
    if (!is_weak_) return;
    const jvm::Local thrown(env, env->ExceptionOccurred());
    env->ExceptionClear();
    if (env->IsSameObject(object_, nullptr) == JNI_TRUE) (void)peer_object(env, named.handle);
    env->Throw(thrown.get());
  }

 private:
  static jvm::Local<> hold(JNIEnv* env, const Target& target, const Value& named) {
    if (!is_on_instance(target.operation)) {
      // A peer is what keeps the class loaded.
      return named.kind == Kind::kObject ? peer_object(env, named.handle) : jvm::Local<>(env, nullptr);
    }
    jvm::Local<> object = to_parameter(env, named, target.owner);
    if (!object) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "the receiver is null");
    return object;
  }

  bool is_weak_;
  jvm::Local<> local_;
  jobject object_;
};

}  // namespace heapbridge::coreclr
