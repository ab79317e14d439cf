#pragma once

#include <jni.h>

namespace heapbridge::jvm {

// Asks for a full collection with Runtime.gc(), which is all that ART offers a released app.
class ExplicitCollector {
 public:
  explicit ExplicitCollector(JNIEnv* env);

  // Returns false if Java provably ignored the request.
  bool collect(JNIEnv* env);
  // Replaces the canary that collect() used up. If Java has no room for one, the next goes unproven.
  void prepare(JNIEnv* env) noexcept;

 private:
  jobject runtime_ = nullptr;
  jclass object_class_ = nullptr;
  jmethodID gc_ = nullptr;
  jobject canary_ = nullptr;
  jweak canary_watch_ = nullptr;
};

}  // namespace heapbridge::jvm
