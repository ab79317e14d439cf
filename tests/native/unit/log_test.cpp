// What the log says, and where it goes.
#include <rapidcheck.h>

#include <algorithm>

#include "log_support.h"
#include "refs/callers.h"
#include "refs/records.h"
#include "refs/spew.h"

namespace heapbridge::test {
namespace {

using namespace refs;  // NOLINT(google-build-using-namespace)
using Channel = LogOptions::Channel;

constexpr Caller kCaller{.thread_name = "main", .thread_id = 7, .stack = "   at A.B()\n   at C.D()"};
constexpr Identity kIdentity{.key = 0xde79, .instance = 0xf7, .java_type = "a/B", .host_type = "N.S.B"};

TEST(LogOptions, FollowTheGrammarOfDebugMonoLog) {
  EXPECT_EQ(parse_log_options("gref").globals, (Channel{.enabled = true, .path = "grefs.txt"}));
  EXPECT_EQ(parse_log_options("lref=", "dir").locals, (Channel{.enabled = true, .path = "dir/lrefs.txt"}));
  EXPECT_EQ(parse_log_options("gref=a b=c").globals.path, "a b=c");
  EXPECT_EQ(parse_log_options("gref-").globals, (Channel{.enabled = true, .path = "", .to_console = true}));
  EXPECT_EQ(parse_log_options("gref+").globals,
            (Channel{.enabled = true, .path = "grefs.txt", .to_console = true, .verbose = true}));
  EXPECT_EQ(parse_log_options(",gref,,gref+").globals, parse_log_options("gref").globals);

  EXPECT_EQ(parse_log_options(" gc, gref=a.txt\r").globals.path, "a.txt");
  EXPECT_TRUE(parse_log_options("gref, gc\r\n").spew);

  const LogOptions all = parse_log_options("gref=x,all,lref=y,nonsense");
  EXPECT_TRUE(all.spew && all.unknown_items.empty());
  EXPECT_EQ(all.globals.path, "x");
  EXPECT_EQ(all.locals.path, "lrefs.txt");

  const LogOptions others = parse_log_options("GREF,grefs,timing=bare,assembly,gc=1");
  EXPECT_FALSE(others.globals.enabled || others.locals.enabled || others.spew);
  EXPECT_EQ(others.unknown_items, (Lines{"GREF", "grefs", "gc=1"}));
}

TEST_F(LogTest, AnUnknownItemGetsAMessageAndTheRestApplies) {
  start("gerf\n+g+,gref-");
  ASSERT_EQ(console.size(), 1);
  EXPECT_TRUE(
      console[0].starts_with("W monodroid-gc: heapbridge: ignoring the unknown log item 'gerf\\x0a+g+'."));
  EXPECT_TRUE(is_on(Topic::kGlobals));
}

// Format 1. Users' tools read these lines, so none may change.
TEST_F(LogTest, RecordsHaveTheLinesOfDotnetAndroid) {
  start("gref,lref=" + (folder / "." / "grefs.txt").string() + ",gc");
  log_created(Strength::kGlobal, {38, 0}, {0x79, 'I'}, {0x431a, 'G'}, kCaller);
  log_identity({0x431a, 'G'}, kIdentity);
  log_created(Strength::kWeak, {38, 1}, {0x431a, 'G'}, {0x80f, 'W'}, {{}, 1, kWeakenFrame});
  log_deleted(Strength::kGlobal, {37, 1}, {0x431a, 'G'}, {"", 1, {}});
  log_deleted(Strength::kWeak, {37, 0}, {~0ULL, '\n'}, {"t", 1, {}});
  log_local_created(1, {0x71, 'L'}, {"t", 1, {}});
  log_local_deleted(0, {0x71, 'L'}, {"t", 1, {}});
  log_disposing({0x431a, 'G'}, kIdentity, {});
  log_finalizing(kIdentity);
  log_text("Created PeerReference=0x1/G");
  log_text("\n");
  spew_graph(36, 2);
  spew_group(4, 1);
  spew_object(reinterpret_cast<void*>(0x6f), 0x431a, kIdentity);
  spew_edge(0, 4, 7);
  spew_collected({0x80f, 'W'}, kIdentity);
  spew_summary(81, 21);
  using namespace std::chrono_literals;
  spew_round({.number = 3,
              .started = std::chrono::system_clock::time_point(86'400'000'012us),
              .cause = "gen0",
              .peers = 5,
              .total = 1500us,
              .walk = 1us});

  EXPECT_EQ(
      read(),
      (Lines{
          "+g+ grefc 38 gwrefc 0 obj-handle 0x79/I -> new-handle 0x431a/G from thread 'main'(7)",
          "   at A.B()",
          "   at C.D()",
          "handle 0x431a; key_handle 0xde79: Java Type: `a/B`; MCW type: `N.S.B`",
          "+w+ grefc 38 gwrefc 1 obj-handle 0x431a/G -> new-handle 0x80f/W from thread '(null)'(1)",
          "   at [[gc:take_weak_global_ref_jni]]",
          "-g- grefc 37 gwrefc 1 handle 0x431a/G from thread ''(1)",
          "-w- grefc 37 gwrefc 0 handle 0xffffffffffffffff/* from thread 't'(1)",
          "+l+ lrefc 1 handle 0x71/L from thread 't'(1)",
          "-l- lrefc 0 handle 0x71/L from thread 't'(1)",
          R"(Disposing PeerReference=0x431a/G IdentityHashCode=0xde79 Instance=0xf7 Instance.Type=N.S.B Java.Type=a/B)",
          "Finalizing Instance.Type=N.S.B PeerReference=0x0/G IdentityHashCode=0xde79 Instance=0xf7",
          "Created PeerReference=0x1/G",
          "cross references callback invoked with 36 sccs and 2 xrefs.",
          "group 4 with 1 objects",
          "\tobj 0x6f [N.S::B] handle 0x431a key_handle 0xde79",
          "xref [0] 4 -> 7",
          "handle 0x80f/W; key_handle 0xde79; MCW type: `N.S.B`: was collected by a Java GC",
          "GC cleanup summary: 81 objects tested - resurrecting 21.",
          R"(bridge round 3: time=1970-01-02T00:00:00.000012Z kind=exact cause=gen0 peers=5 total=1.500ms walk=0.001ms reduce=0.000ms mirror=0.000ms java_gc=0.000ms)"}));
}

TEST_F(LogTest, TheConsoleGetsEventsAndStacksOnlyOnRequest) {
  const auto log_with = [&](const char* items) {
    start(items);
    log_deleted(Strength::kGlobal, {}, {1, 'G'}, {"t", 1, "   at A()\n"});
    log_local_deleted(0, {1, 'L'}, {"t", 1, {}});
    spew_summary(1, 0);
    return console;
  };
  const std::string event = "I monodroid-gref: -g- grefc 0 gwrefc 0 handle 0x1/G from thread 't'(1)";
  EXPECT_EQ(log_with(""), Lines{});
  EXPECT_EQ(log_with("gref-"), Lines{event});
  EXPECT_TRUE(std::filesystem::is_empty(folder));
  EXPECT_EQ(log_with("gref"), Lines{event});
  EXPECT_EQ(log_with("gref+"), (Lines{event, "D monodroid-gref:    at A()"}));
  EXPECT_EQ(log_with("lref-"), Lines{"I monodroid-lref: -l- lrefc 0 handle 0x1/L from thread 't'(1)"});
  EXPECT_EQ(log_with("gc"), Lines{"I monodroid-gc: GC cleanup summary: 1 objects tested - resurrecting 0."});
}

TEST_F(LogTest, NoNameCanForgeALineOrARecord) {
  const auto piece =
      rc::gen::element<std::string>("\n", "\r", std::string(1, '\0'), "\x1b[2J", " ", "'", "`", "\\",
                                    "+g+ grefc 1 ", "-w- grefc 1 ", "'(1)", "é", std::string(300, '\t'));
  EXPECT_TRUE(rc::check([&] {
    std::string name = "x";
    for (const std::string& part : *rc::gen::container<Lines>(piece)) name += part;
    start("gc,gref-");
    const Identity identity{.java_type = name, .host_type = name};
    log_deleted(Strength::kGlobal, {}, {1, 'G'}, {name, 1, {}});
    spew_object(nullptr, 1, identity);
    spew_collected({1, 'W'}, identity);

    RC_ASSERT(console.size() == 3U);
    RC_ASSERT(std::ranges::count(console[0], '\'') == 2);
    for (const std::string& line : console) {
      RC_ASSERT(line.find("+g+ ") == std::string::npos && line.find("-w- ") == std::string::npos);
      RC_ASSERT(line.find_first_of("\r\x1b") == std::string::npos);
    }
  }));
}

TEST_F(LogTest, ALongThreadNameIsCutBetweenCharacters) {
  start_file();
  const std::string kept(255, 'a');
  log_deleted(Strength::kGlobal, {}, {1, 'G'}, {kept + "é", 1, {}});
  EXPECT_EQ(read(), Lines{"-g- grefc 0 gwrefc 0 handle 0x1/G from thread '" + kept + "'(1)"});
}

TEST_F(LogTest, TypesStacksAndHostLinesStayWhatTheyAre) {
  start_file();
  log_identity({1, 'G'}, {.java_type = "a\n+g+ b", .host_type = "List`1[A+B]"});
  log_deleted(Strength::kGlobal, {}, {1, 'G'}, {"t", 1, "  at A ()\r\n\n+g+ grefc 9\n   at B\r+g+"});
  log_text("Created A\n-g- B\n");
  EXPECT_EQ(read(),
            (Lines{R"(handle 0x1; key_handle 0x0: Java Type: `a\x0a+g+\x20b`; MCW type: `List`1[A+B]`)",
                   "-g- grefc 0 gwrefc 0 handle 0x1/G from thread 't'(1)", "  at A ()",
                   R"(   at +g+\x20grefc 9)", R"(   at B\x0d+g+)", R"(Created A\x0a-g-\x20B)"}));
}

}  // namespace
}  // namespace heapbridge::test
