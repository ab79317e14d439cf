// Finds the files that a JVM is started from. All of it throws an Error that says what to do.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace heapbridge::jvm {

// The libjvm.so of Java 17 or later: under `java_home` if that is not null, else under JAVA_HOME, else
// from `java` on PATH.
std::filesystem::path find_libjvm(const char* java_home);

// The file of the library that this code is part of. Throws Error.
std::filesystem::path this_library();

// heapbridge.jar, from beside this library.
std::filesystem::path find_support_jar();

// The value for java.class.path. Only the `java` launcher expands `lib/*`; the JVM itself does not.
std::string expand_class_path(std::span<const char* const> entries);

}  // namespace heapbridge::jvm
