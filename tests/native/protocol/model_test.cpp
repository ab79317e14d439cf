#include <fmt/format.h>
#include <gtest/gtest.h>

#include "search.h"

namespace heapbridge::test {
namespace {

class EveryInterleaving : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryInterleaving, LosesNothingReachableAndFreesTheRest) {
  const SearchResult result = search(scenarios()[GetParam()]);
  fmt::print("{} states\n", result.states);
  EXPECT_TRUE(result.counterexample.empty()) << result.counterexample;
  EXPECT_GT(result.states, 1000);
}

INSTANTIATE_TEST_SUITE_P(Model, EveryInterleaving, testing::Range(std::size_t{0}, scenarios().size()),
                         [](const auto& test) { return scenarios()[test.param].name; });

TEST(Model, AnUpcallThatRescuesBeforeItLoadsLosesAnObject) {
  Scenario scenario = scenarios().front();
  scenario.rescues_before_loading = true;
  EXPECT_TRUE(search(scenario).counterexample.starts_with("Java could collect a reachable object"));
}

}  // namespace
}  // namespace heapbridge::test
