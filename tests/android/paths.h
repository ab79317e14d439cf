#pragma once

#include <gtest/gtest.h>

#include <string>

#include "world.h"

namespace heapbridge::test {

// Runs each test twice: with edges added one by one, and with enough more of them that Java adds them in
// batches.
class OnBothPaths : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override { pad(world); }
  static void pad(World& padded) {
    if (GetParam()) padded.pad_with_edges();
  }

  World world;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define ON_BOTH_PATHS(suite)                         \
  using suite = OnBothPaths;                         \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Bool(), \
                           [](const auto& path) { return std::string(path.param ? "Batched" : "Singly"); })
// NOLINTEND(bugprone-macro-parentheses)

inline testing::AssertionResult says(const std::string& printed, const std::string& text) {
  if (printed.find(text) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << text << "\" is not in: " << printed.substr(0, 2000);
}

}  // namespace heapbridge::test
