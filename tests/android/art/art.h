// HotSpot, made as strict as ART with CheckJNI on. The JavaVM from wrap() aborts the process, as ART would,
// at:
//
// - more than 512 local references on a thread, or 51,200 global or weak ones
// - a reference that was deleted, is another thread's local, or is deleted as the wrong kind
// - another thread's JNIEnv, or a call with an exception pending that JNI does not allow then
// - a call after one into Java, with no check for an exception between them
// - a call on null, or on an object of the wrong class
//
// It refuses JVMTI and JNI after 1.6, and a thread that it attached finds only the platform's classes. Its
// references are its own and are never reused, so a stale one is always caught. It can also make calls fail.
#pragma once

#include <jni.h>

#include <cstdint>
#include <functional>

namespace heapbridge::art {

// Call it once, on the thread that stands for Java's main thread.
JavaVM* wrap(JavaVM* real);

struct Census {
  std::int64_t globals = 0;
  std::int64_t weak_globals = 0;
  // On the threads that the wrapper attached.
  std::int64_t locals = 0;
  std::int64_t pending_exceptions = 0;

  friend bool operator==(const Census&, const Census&) = default;
};
Census census();
std::int64_t method_lookups();

// JNIInvalidRefType for null, and for a reference that was deleted.
jobjectRefType kind_of(jobject reference);

enum class Fault : std::uint8_t {
  kNone,
  kThrow,  // OutOfMemoryError.
  kNull,   // As HotSpot fails NewGlobalRef, with no exception. Other functions throw.
};

// These run before a call by a thread that the wrapper attached. Set them only while those threads are idle.
struct Hooks {
  // A fault counts only if the function can fail.
  std::function<Fault(const char* function, bool can_fail)> before_call;
  std::function<void(jobject reference)> before_delete;  // Of a global or weak one.
};
void set_hooks(Hooks replacement);

// Whether this thread is inside one of the wrapper's functions.
bool is_inside_call();

}  // namespace heapbridge::art
