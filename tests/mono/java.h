#pragma once

#include <jni.h>

#include <span>
#include <string>

namespace heapbridge::test {

// Starts the JVM that the C# program reaches through the jni_* functions. Returns null if it would not start.
JavaVM* start_java(const std::string& java_home, std::span<const std::string> options);

}  // namespace heapbridge::test
