// Each of these starts the static library itself, in a process of its own.
#include <heapbridge/android.h>
#include <semaphore.h>

#include <thread>

#include "paths.h"
#include "round_arguments.h"
#include "runtime.h"

namespace heapbridge::test {
namespace {

void ignore(heapbridge_cross_references* /*round*/) {}

TEST(Start, RefusesMisuseAndRecovers) {
  EXPECT_EQ(heapbridge_android_init(nullptr, nullptr), HEAPBRIDGE_INVALID_ARGUMENT);
  EXPECT_EQ(clr_initialize_gc_bridge(nullptr, ignore), nullptr);
  EXPECT_EQ(clr_initialize_gc_bridge(ignore, nullptr), nullptr);
  std::thread([] {
    EXPECT_EQ(heapbridge_android_init(java::vm(), nullptr), HEAPBRIDGE_UNAVAILABLE);
    EXPECT_TRUE(says(heapbridge_last_error(), "the thread does not see the app's classes"));
  }).join();

  // A round that comes too early still finishes.
  const driver::BridgeLibrary bridge(clr_initialize_gc_bridge);
  EXPECT_EQ(clr_initialize_gc_bridge(ignore, ignore), nullptr);
  driver::ControlBlock block{
      .handle = java::new_node(java::Kind::kUserPeer, 0), .handle_type = 2, .refs_added = 0};
  driver::RoundArguments arguments;
  arguments.add_peer(&block);
  arguments.end_component();
  testing::internal::CaptureStderr();
  bridge.run(arguments.get());
  EXPECT_TRUE(says(testing::internal::GetCapturedStderr(), "heapbridge_android_init has not succeeded"));
  EXPECT_NE(block.handle, nullptr);

  JNIEnv* env = java::env();
  env->FindClass("no/Such");
  EXPECT_EQ(heapbridge_android_init(java::vm(), nullptr), HEAPBRIDGE_OK);
  EXPECT_TRUE(env->ExceptionCheck()) << "The caller's exception was lost.";
  env->ExceptionClear();
  EXPECT_EQ(heapbridge_android_init(java::vm(), nullptr), HEAPBRIDGE_OK);
  bridge.run(arguments.get());
  EXPECT_EQ(block.handle, nullptr);
}

TEST(Start, NamesAMissingClass) {
  EXPECT_EQ(heapbridge_android_init(java::vm(), nullptr), HEAPBRIDGE_UNAVAILABLE);
  EXPECT_TRUE(says(heapbridge_last_error(), "heapbridge/android/Leftovers"));
  EXPECT_FALSE(java::env()->ExceptionCheck());
}

TEST(Start, TakesTheNextRoundBeforeTheLastHasFinished) {
  constexpr int kRounds = 1000;
  static heapbridge_round_callback post = nullptr;
  static heapbridge_cross_references rounds[kRounds];
  static std::vector<std::ptrdiff_t> calls;
  static sem_t done;
  sem_init(&done, 0, 0);
  ASSERT_EQ(heapbridge_android_init(java::vm(), nullptr), HEAPBRIDGE_OK);
  post = clr_initialize_gc_bridge([](heapbridge_cross_references* round) { calls.push_back(round - rounds); },
                                  [](heapbridge_cross_references* round) {
                                    calls.push_back(round - rounds);
                                    if (round + 1 == std::end(rounds)) {
                                      sem_post(&done);
                                    } else {
                                      std::thread(post, round + 1).join();
                                    }
                                  });
  post(rounds);
  sem_wait(&done);
  ASSERT_EQ(calls.size(), 2 * kRounds);
  for (std::size_t i = 0; i < calls.size(); ++i) ASSERT_EQ(calls[i], i / 2);
}

TEST(Start, GoesOnWhenExplicitCollectionsAreDisabled) {
  runtime::start("", nullptr);
  World world;
  world.root(world.add_peer());
  world.refer(0, world.add_peer());
  EXPECT_TRUE(says(world.run(), "Java ignored Runtime.gc()"));
  EXPECT_EQ(world.alive(), world.all());
}

}  // namespace
}  // namespace heapbridge::test
