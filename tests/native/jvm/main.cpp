#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <span>

#include "java.h"

// Usage: jvm_tests [GTEST_FLAG...] [VARIABLE [JVM_ARGUMENT...]], where VARIABLE names a JDK's folder.
int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // The same graphs on every run, unless the caller asks for others.
  setenv("RC_PARAMS", "seed=1 max_success=60", /*replace=*/0);

  std::span<char*> arguments(argv + 1, argv + argc);
  const char* java_home = nullptr;
  if (!arguments.empty()) {
    java_home = std::getenv(arguments.front());
    if (java_home == nullptr) {
      std::cerr << "Set " << arguments.front() << " to the folder of that JDK, as ./dev test does.\n";
      return EXIT_FAILURE;
    }
    arguments = arguments.subspan(1);
  }
  if (!heapbridge::test::java::start(java_home, arguments)) {
    std::cerr << "The JVM did not start: " << heapbridge_last_error() << '\n';
    return EXIT_FAILURE;
  }
  return RUN_ALL_TESTS();
}
