// A round that makes no sense is reported, frees nothing, and still finishes.
#include <limits>

#include "paths.h"
#include "runtime.h"

namespace heapbridge::test {
namespace {

using Arguments = heapbridge_cross_references;
using java::Kind;

constexpr std::size_t kHuge = std::numeric_limits<std::size_t>::max();

struct Spoiler {
  const char* complaint;
  void (*spoil)(Arguments&);
};

heapbridge_handle_context*& last_context(Arguments& round) {
  return round.components[2].contexts[1];
}

const Spoiler kSpoilers[] = {
    {"Components is null", [](Arguments& round) { round.components = nullptr; }},
    {"CrossReferences is null", [](Arguments& round) { round.cross_references = nullptr; }},
    {"Contexts is null", [](Arguments& round) { round.components[2].contexts = nullptr; }},
    {"a context is null", [](Arguments& round) { last_context(round) = nullptr; }},
    {"no control block", [](Arguments& round) { last_context(round)->control_block = nullptr; }},
    {"the limit of each", [](Arguments& round) { round.component_count = kHuge; }},
    {"the limit of each", [](Arguments& round) { round.cross_reference_count = kHuge; }},
    {"a Count is too large", [](Arguments& round) { round.components[2].count = kHuge; }},
    {"from component 3 to 1", [](Arguments& round) { round.cross_references[0].source = 3; }},
    {"has only 3", [](Arguments& round) { round.cross_references[0].destination = kHuge; }},
    {"appears twice", [](Arguments& round) { last_context(round) = round.components[0].contexts[0]; }},
};

void add_garbage(World& world, Kind in_ring = Kind::kUserPeer) {
  const Peer source = world.add_peer();
  world.refer(source, world.add_peer());
  world.add_component({in_ring, Kind::kUserPeer});
}

TEST(Malformed, ArgumentsFreeNothing) {
  for (const Spoiler& spoiler : kSpoilers) {
    World world;
    add_garbage(world);
    EXPECT_TRUE(says(world.run({.spoil = spoiler.spoil}), spoiler.complaint));
    EXPECT_EQ(world.alive(), world.all()) << spoiler.complaint;
    EXPECT_EQ(world.run(), "");
    EXPECT_EQ(world.alive(), Peers{});
  }
}

TEST(Malformed, APeerThatIsAlsoInAnAnchoredComponentFreesNothing) {
  World world;
  add_garbage(world, Kind::kPlain);
  const auto repeat = [](Arguments& round) { last_context(round) = round.components[0].contexts[0]; };
  EXPECT_TRUE(says(world.run({.spoil = repeat}), "appears twice"));
  EXPECT_EQ(world.alive(), world.all());
}

TEST(Malformed, AHandleOfTheWrongTypeFreesNothing) {
  for (const int type : {0, 1, 3, 4, -1}) {
    World world;
    add_garbage(world);
    int& field = world.block(3).handle_type;
    const std::string printed =
        world.run({.started = [&] { field = type; }, .finished = [&] { field = JNIGlobalRefType; }});
    EXPECT_TRUE(says(printed, "not a global reference"));
    EXPECT_EQ(world.alive(), world.all());
  }
}

TEST(Malformed, ANullRoundGetsNoCallbacks) {
  testing::internal::CaptureStderr();
  runtime::bridge().post()(nullptr);
  runtime::settle();  // A callback for it would abort here.
  EXPECT_TRUE(says(testing::internal::GetCapturedStderr(), "they are null"));
}

}  // namespace
}  // namespace heapbridge::test
