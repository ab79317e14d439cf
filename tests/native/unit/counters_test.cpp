#include "refs/counters.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numeric>
#include <thread>
#include <utility>
#include <vector>

#include "refs/limit.h"

namespace heapbridge::refs {
namespace {

TEST(Counters, AgreeWithPlainSumsEvenBelowZero) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::int16_t, std::int16_t>>& changes) {
    Counters counted;
    Counts sum;
    for (const auto& [global, weak] : changes) {
      sum = {.global = sum.global + global, .weak = sum.weak + weak};
      RC_ASSERT(counted.add({.global = global, .weak = weak}) == sum);
    }
    RC_ASSERT(counted.read() == sum);
  }));
}

TEST(Counters, GiveEachThreadACountOfItsOwn) {
  constexpr std::size_t kEach = 20'000;
  Counters counted;
  std::vector<std::int32_t> seen(2 * kEach);
  const auto count = [&](std::size_t first) {
    for (std::size_t i = 0; i < kEach; ++i) seen[first + i] = counted.add({.global = 1, .weak = -1}).global;
  };
  std::thread other(count, kEach);
  count(0);
  other.join();

  std::vector<std::int32_t> expected(seen.size());
  std::iota(expected.begin(), expected.end(), 1);
  std::ranges::sort(seen);
  EXPECT_EQ(seen, expected);
  EXPECT_EQ(counted.read().total(), 0);
}

// Makes references one by one, of which a collection leaves `live` at most. Returns the counts it collected
// at.
std::vector<std::int64_t> collections(Limit& limit, std::int64_t& count, std::int64_t made,
                                      std::int64_t live) {
  std::vector<std::int64_t> counts;
  for (; made > 0; --made, ++count) {
    if (!limit.claim_collection(count)) continue;
    counts.push_back(count);
    count = std::min(count, live);
    limit.after_collection(count);
  }
  return counts;
}

TEST(Limit, CollectsAtNinetyPercent) {
  Limit limit(2000);
  std::int64_t count = 0;
  EXPECT_EQ(collections(limit, count, 5000, 300), (std::vector<std::int64_t>{1800, 1800, 1800}));
}

TEST(Limit, BacksOffWhileEverythingIsAliveAndRecoversAfterwards) {
  Limit limit(2000);
  std::int64_t count = 0;
  EXPECT_EQ(collections(limit, count, 1950, 1'000'000), (std::vector<std::int64_t>{1800, 1900}));
  EXPECT_LT(collections(limit, count, 1'000'000, 2'000'000).size(), 16);
  count = 1000;
  EXPECT_EQ(collections(limit, count, 801, 0), std::vector<std::int64_t>{1800});
}

TEST(Limit, NeverCollectsForEachReference) {
  EXPECT_TRUE(rc::check([] {
    const auto most = *rc::gen::inRange<std::int64_t>(64, 3000);
    Limit limit(most);
    std::int64_t count = 0;
    const auto counts = collections(limit, count, 3000, *rc::gen::inRange<std::int64_t>(0, 2 * most));
    RC_ASSERT(std::ssize(counts) <= 1 + 3000 / std::max<std::int64_t>(most / 20, 16));
  }));
}

TEST(Limit, MakesAThreadThatRunsOnDuringACollectionCollectToo) {
  Limit limit(2000);
  EXPECT_TRUE(limit.claim_collection(1800));
  EXPECT_FALSE(limit.claim_collection(1899));
  EXPECT_TRUE(limit.claim_collection(1900));
}

}  // namespace
}  // namespace heapbridge::refs
