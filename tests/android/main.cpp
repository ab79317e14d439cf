#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "java.h"
#include "runtime.h"

// Usage: android_tests [GTEST_FLAG...] VARIABLE LIBRARY [JVM_ARGUMENT...]
// VARIABLE names a JDK's folder. LIBRARY is a path, `static`, or `none` to leave starting it to the tests.
int main(int argc, char** argv) try {
  using namespace heapbridge::test;
  testing::InitGoogleTest(&argc, argv);
  // The same graphs on every run, unless the caller asks for others.
  setenv("RC_PARAMS", "seed=1 max_success=60", /*replace=*/0);

  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const char* java_home = arguments.size() < 2 ? nullptr : std::getenv(arguments[0].c_str());
  if (java_home == nullptr)
    throw std::runtime_error("Name a library and a JDK's variable, as ./dev test does.");
  java::start(java_home, {arguments.begin() + 2, arguments.end()});
  if (arguments[1] != "none") runtime::start(arguments[1] == "static" ? "" : arguments[1], nullptr);
  const bool has_passed = RUN_ALL_TESTS() == 0 && testing::UnitTest::GetInstance()->test_to_run_count() != 0;
  // exit() would run HotSpot's destructors under the thread with which -Xcheck:jni watches signal handlers.
  (void)std::fflush(nullptr);
  std::_Exit(has_passed ? EXIT_SUCCESS : EXIT_FAILURE);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
