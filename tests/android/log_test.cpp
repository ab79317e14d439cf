// With the log or spew on. Each suite runs in a process of its own.
#include <csignal>
#include <cstdio>
#include <fstream>
#include <map>
#include <sstream>

#include "paths.h"
#include "runtime.h"

namespace heapbridge::test {
namespace {

using java::Kind;

std::string hex(jobject handle) {
  return (std::ostringstream() << static_cast<void*>(handle)).str();
}

TEST(WithSpew, DescribesARound) {
  World world;
  const World::Component ring = world.add_component({Kind::kUserPeer, Kind::kUserPeer});
  const World::Component hub = world.add_component({});
  const Peer plain = world.add_peer(Kind::kPlain);
  world.add_reference(ring, hub);
  world.root(plain);
  const std::string first = hex(world.block(0).handle);

  const std::string printed = world.run();
  for (const std::string& line :
       {std::string("cross references callback invoked with 3 sccs and 1 xrefs.\n"),
        std::string("group 0 with 2 objects\n"), "gref " + first + " [fixtures/Node$UserPeer]\n",
        std::string("group 1 with 0 objects\n"), std::string("xref [0] 0 -> 1\n"),
        std::string("/W; was collected by a Java GC\n"),
        std::string("GC cleanup summary: 3 objects tested - resurrecting 1.\n"),
        std::string(" peers=3 total=")}) {
    EXPECT_TRUE(says(printed, line));
  }
}

// dotnet/android#9136: a type check kept the class references that it took.
TEST(WithSpew, ThousandsOfComponentsFitTheLocalReferences) {
  World world;
  world.root(world.add_peer());
  for (World::Component last = 0; last < 6000; ++last) {
    world.add_reference(last, world.add_component(std::vector(last % 6 == 5 ? 1 : 0, Kind::kUserPeer)));
  }
  EXPECT_TRUE(says(world.run(), "1001 objects tested - resurrecting 1001."));
  EXPECT_EQ(world.alive(), world.all());
}

TEST(WithLog, EverySwapIsLoggedAndTheCountsAddUp) {
  const std::string path = "android_tests_grefs.txt";
  const auto bus_handler = [] {
    struct sigaction action{};
    (void)sigaction(SIGBUS, nullptr, &action);
    return action.sa_sigaction;
  };
  const auto jvms_handler = bus_handler();
  runtime::start("", ("gref=" + path).c_str());
  EXPECT_EQ(bus_handler(), jvms_handler) << "-Xcheck:jni would complain.";
  World world;
  for (int i = 0; i < 3000; ++i) world.add_peer();
  for (Peer peer = 0; peer < 1000; ++peer) world.root(peer);
  world.run();

  std::map<std::string, char> live;
  std::map<std::string, int> events;
  std::map<char, int> counts;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.find("[[gc:") != std::string::npos) ++events[line];
    int globals = 0;
    int weak_globals = 0;
    if (std::sscanf(line.c_str(), "%*3[-+gw] grefc %d gwrefc %d", &globals, &weak_globals) != 2) continue;
    const auto handle_after = [&](const std::string& label) {
      const std::size_t at = line.find(label) + label.size();
      return line.substr(at, line.find('/', at) - at);
    };
    const char kind = line[1];
    if (line[0] == '+') {
      ASSERT_TRUE(live.emplace(handle_after("new-handle "), kind).second) << line;
      ++counts[kind];
    } else {
      ASSERT_EQ(live.extract(handle_after(" handle ")).mapped(), kind) << line;
      --counts[kind];
    }
    ASSERT_EQ(std::pair(globals, weak_globals), std::pair(counts['g'], counts['w'])) << line;
    if (line.find("from thread 'finalizer'") == std::string::npos) continue;
    ++events[line.substr(0, 3)];
    if (line[0] == '+') {
      ASSERT_TRUE(live.contains(handle_after("obj-handle "))) << line;
    }
  }
  EXPECT_EQ(events, (std::map<std::string, int>{{"+w+", 3000},
                                                {"-g-", 3000},
                                                {"+g+", 1000},
                                                {"-w-", 3000},
                                                {"   at [[gc:take_weak_global_ref_jni]]", 6000},
                                                {"   at [[gc:take_global_ref_jni]]", 4000}}));
  EXPECT_EQ(live.size(), 1000);
  for (const Peer peer : world.alive()) EXPECT_TRUE(live.contains(hex(world.block(peer).handle)));
}

}  // namespace
}  // namespace heapbridge::test
