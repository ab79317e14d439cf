// JNI references whose type says who deletes them, and the check that turns a Java exception into an Error.
#pragma once

#include <jni.h>

#include <string>
#include <utility>

#include "refs/callers.h"

namespace heapbridge::jvm {

// Owns a local reference, so it must stay on its thread.
template <typename T = jobject>
class Local {
 public:
  Local(JNIEnv* env, T reference) : env_(env), reference_(reference) {
    if (is_logged()) refs::note_local_created(reference_);
  }
  Local(Local&& other) noexcept : env_(other.env_), reference_(std::exchange(other.reference_, nullptr)) {}
  Local(const Local&) = delete;
  Local& operator=(const Local&) = delete;
  Local& operator=(Local&&) = delete;
  ~Local() {
    if (reference_ != nullptr) env_->DeleteLocalRef(release());
  }

  [[nodiscard]] T get() const { return reference_; }
  [[nodiscard]] T release() {
    if (is_logged()) refs::note_local_deleted(reference_);
    return std::exchange(reference_, nullptr);
  }
  explicit operator bool() const { return reference_ != nullptr; }

 private:
  [[nodiscard]] bool is_logged() const { return refs::is_on(refs::Topic::kLocals) && reference_ != nullptr; }

  JNIEnv* env_;
  T reference_;
};

// As Class.getName() gives it, or "unknown class". Runs none of the object's own code.
std::string class_name(JNIEnv* env, jobject object);

// Clears the pending Java exception, if any, and throws an Error that says `doing` failed. Names only the
// exception's class: its toString() is user code, which a round must not run.
[[noreturn]] void throw_failure(JNIEnv* env, const char* doing);

inline void check(JNIEnv* env, const char* doing) {
  if (env->ExceptionCheck() == JNI_TRUE) throw_failure(env, doing);
}

// For the JNI functions that return null when they fail.
template <typename T>
T checked(JNIEnv* env, T result, const char* doing) {
  if (result == nullptr) throw_failure(env, doing);
  return result;
}

// A global reference that the caller deletes: a destructor has no JNIEnv to do it with.
template <typename T>
[[nodiscard]] T new_global(JNIEnv* env, T reference) {
  return static_cast<T>(checked(env, env->NewGlobalRef(reference), "making a global reference"));
}

// Likewise, from a weak reference. Null if the object was collected, which JNI does not tell from failing.
[[nodiscard]] inline jobject promote(JNIEnv* env, jweak weak, const char* doing) {
  jobject global = env->NewGlobalRef(weak);
  if (global == nullptr &&
      (env->ExceptionCheck() == JNI_TRUE || env->IsSameObject(weak, nullptr) == JNI_FALSE)) {
    throw_failure(env, doing);
  }
  return global;
}

// Sets a pending Java exception aside, so that JNI calls are legal, and makes it pending again.
class PendingExceptionScope {
 public:
  explicit PendingExceptionScope(JNIEnv* env) : env_(env), exception_(env, env->ExceptionOccurred()) {
    if (exception_) env_->ExceptionClear();
  }
  PendingExceptionScope(const PendingExceptionScope&) = delete;
  PendingExceptionScope& operator=(const PendingExceptionScope&) = delete;
  ~PendingExceptionScope() {
    if (exception_) env_->Throw(exception_.get());
  }

 private:
  JNIEnv* env_;
  Local<jthrowable> exception_;
};

}  // namespace heapbridge::jvm
