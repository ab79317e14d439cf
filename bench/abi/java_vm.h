#pragma once

#include <jni.h>

#include <functional>
#include <string>
#include <vector>

namespace heapbridge::driver {

struct Jvm {
  JavaVM* vm;
  JNIEnv* env;  // Of the thread that started it.
};

// Starts HotSpot with no help from heapbridge, as Android starts ART. Throws if it cannot.
Jvm start_jvm(const std::string& java_home, std::vector<std::string> arguments);

// From now on Runtime.gc() runs `replacement`, which may call collect_java().
void replace_runtime_gc(JNIEnv* env, std::function<void()> replacement);
// What Runtime.gc() did before. The thread must be attached.
void collect_java();

}  // namespace heapbridge::driver
