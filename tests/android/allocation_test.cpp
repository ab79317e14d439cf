// Makes the static library's allocations fail, by replacing the allocator that it shares with this program.
#include <algorithm>
#include <cstdlib>
#include <new>

#include "paths.h"
#include "runtime.h"

namespace {

thread_local int allowance = -1;  // Negative for no limit.
thread_local bool has_refused = false;

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (allowance >= 0 && !heapbridge::art::is_inside_call()) {
    has_refused |= allowance == 0;
    if (allowance == 0) throw std::bad_alloc();
    --allowance;
  }
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace heapbridge::test {
namespace {

// Buffers outlast a round, so this needs a process of its own, and lets only one more through at a time.
TEST(Start, NoFailedAllocationLosesAnything) {
  runtime::start("", nullptr);
  int failures = 0;
  for (bool has_failed = true; has_failed && !HasFailure();) {
    World world;
    world.pad_with_edges();
    for (int i = 0; i < 2000; ++i) world.add_component({});
    world.add_component(std::vector(2100, java::Kind::kUserPeer));
    const Peer plain = world.add_peer(java::Kind::kPlain);
    world.refer(0, plain);
    world.refer(plain, world.add_peer());
    world.root(0);
    const Peers reachable = world.all();
    world.add_peer();
    world.run({.started = [&] { allowance = (failures + 29) / 30 + std::max(0, failures - 30); },
               .finished =
                   [&] {
                     allowance = -1;
                     has_failed = std::exchange(has_refused, false);
                   }});
    EXPECT_TRUE(std::ranges::includes(world.alive(), reachable));
    if (!has_failed) {
      EXPECT_EQ(world.alive(), reachable);
    }
    failures += has_failed ? 1 : 0;
  }
  EXPECT_GT(failures, 10);
}

}  // namespace
}  // namespace heapbridge::test
