#pragma once

#include <jni.h>

#include <string>
#include <vector>

namespace heapbridge::test {

// Starts HotSpot behind ART's rules, for the library and for the C# program. Throws if it cannot.
JavaVM* start_java(const std::string& java_home, std::vector<std::string> options);

}  // namespace heapbridge::test
