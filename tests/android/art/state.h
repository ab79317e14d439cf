#pragma once

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

#include "art/art.h"

namespace heapbridge::art {

[[noreturn]] void violation(const std::string& what);

// A wrapped thread's JNIEnv.
struct Thread : JNIEnv {
  JNIEnv* real = nullptr;
  bool is_native = false;   // Attached by the wrapper.
  bool must_check = false;  // It has called Java, and not yet asked whether that threw.
  std::atomic<bool> has_exception{false};
  std::atomic<std::int64_t> locals{0};
  std::vector<std::vector<jobject>> frames;  // The locals of each pushed frame, deleted or not.
};

inline thread_local Thread* this_thread = nullptr;
inline thread_local bool inside_call = false;
inline JavaVM* wrapped_vm = nullptr;
inline Hooks hooks;
inline std::atomic<std::int64_t> lookups{0};

const JNINativeInterface_* function_table();
Thread* adopt_thread(JNIEnv* real, bool is_native);

// Between HotSpot's references and ours, on this thread. Null stays null.
jobject add_reference(jobject real, jobjectRefType kind);
jobject resolve(jobject reference);
jobject remove_reference(jobject reference, jobjectRefType kind);

}  // namespace heapbridge::art
