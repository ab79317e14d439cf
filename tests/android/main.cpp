#include <gtest/gtest.h>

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
  if (java_home == nullptr) throw std::runtime_error("Name a library and a JDK's variable, as ./dev test does.");
  java::start(java_home, {arguments.begin() + 2, arguments.end()});
  if (arguments[1] != "none") runtime::start(arguments[1] == "static" ? "" : arguments[1], nullptr);
  const int result = RUN_ALL_TESTS();
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? EXIT_FAILURE : result;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
