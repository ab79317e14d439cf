// What users have reported of dotnet/android, each as the log that it would leave.
#include <gtest/gtest.h>

#include "analysis.h"

namespace heapbridge::analyzer::testing {
namespace {

using Result = Check::Result;

void collect_garbage(ScriptedApp& app) {
  app.round({}, app.make_many(2, "Android.Graphics.Rect", "Shop.Feed.Measure", 61));
}

Scope between(const std::string& from, const std::string& to = "") {
  Scope scope;
  scope.from = Moment::parse(from);
  if (!to.empty()) scope.to = Moment::parse(to);
  return scope;
}

TEST(Crashes, AHandleThatTheBridgeSwappedIsExplained) {
  ScriptedApp app;
  std::vector<Peer> view{app.make("Shop.View", "Shop.Page.Create", 12)};
  const std::uint64_t raw = view[0].handle;
  app.wait(14);
  app.round(view, {});
  app.lines.resize(app.lines.size() - 4);  // The crash comes before the verdict.
  app.say("com.shop", "JNI ERROR (app bug): accessed deleted Global " + hex_text(raw), 'E');
  app.say("com.shop",
          "java_vm_ext.cc:570] JNI DETECTED ERROR IN APPLICATION: use of deleted global reference " +
              hex_text(raw),
          'F');
  const Analysis log(app.logcat());
  EXPECT_EQ(log->incidents.size(), 1U);
  EXPECT_SAYS(log.summary(), "by Shop.Page.Create in App.cs:line 12");
  EXPECT_SAYS(log.summary(), "deleted by the bridge 14 ms later");
  EXPECT_SAYS(log.summary(), "weak handle 0x1023");
  EXPECT_EQ(log.verdict(), Result::kFailed);
}

TEST(Crashes, AFailedActivationLeadsToTheDisposeHoweverLongAgo) {
  ScriptedApp app;
  const Peer listener = app.make("Shop.Listener", "Shop.Cart.Open", 17);
  app.dispose(listener, 33);
  std::vector<Peer> held = app.make_many(400, "Shop.Row", "Shop.Feed.Bind", 42);
  for (int i = 0; i < 90; ++i) app.round(held, {});  // More steps than the journal keeps in memory.
  app.say("mono-rt",
          "[ERROR] System.NotSupportedException: Unable to activate instance of type Shop.Listener from "
          "native handle 0x7f (key_handle " +
              hex_text(listener.hash) + ").",
          'F');
  Scope whole;
  whole.history = History::kWhole;
  const Analysis log(app.logcat(), whole);
  ASSERT_EQ(log->incidents.size(), 1U);
  ASSERT_EQ(log->incidents[0].stories.size(), 1U);
  EXPECT_EQ(log->incidents[0].stories[0].fate, "disposed");
  EXPECT_SAYS(log->incidents[0].explanation[0], "Shop.App.Close in App.cs:line 33");
  EXPECT_SAYS(Analysis(app.logcat()).summary(), "heapbridge trace");
}

TEST(Crashes, ADisposedObjectIsFoundByItsDecimalHashOrElseItsType) {
  for (const std::string message : {"Cannot access disposed object with JniIdentityHashCode=158880748.",
                                    "Cannot access a disposed object."}) {
    ScriptedApp app(Runtime::kCoreClr);
    app.round({}, std::vector{app.make("Shop.Stream", "Shop.Sync.Run", 8, 158880748)});
    app.say("DOTNET", "System.ObjectDisposedException: " + message);
    app.say("DOTNET", "Object name: 'Shop.Stream'.");
    app.say("DOTNET", "   at Shop.Sync.Resume() in /src/Shop/Sync.cs:line 20");
    app.say("DOTNET", "System.ObjectDisposedException: Cannot access a disposed object.");
    app.say("DOTNET", "Object name: 'System.Net.Sockets.Socket'.");
    const Analysis log(app.logcat());
    EXPECT_EQ(log->incidents.size(), 1U);
    EXPECT_SAYS(log.summary(), "collected by Java in round 1");
    EXPECT_SAYS(log.summary(), "Sync.cs:line 20");
  }
}

TEST(Crashes, ADumpNamesTheTypeAndItsDuplicatesOnce) {
  ScriptedApp app;
  for (const char* line :
       {"JNI ERROR (app bug): local reference table overflow (max=512)local reference table dump:",
        "  Last 10 entries (of 512):", "    511: 0x6ff7e140 java.lang.Class<a.B>",
        "  Summary:", "      300 of java.lang.Class (4 unique instances)",
        "        1 of byte[] (16 elements)", "      211 of java.lang.Class (3 unique instances)"})
    app.say("art", std::string("table.cc:115] ") + line, 'F');
  const Analysis log(
      app.logcat() +
      "06-03 10:00:01.000  1640  1640 F DEBUG   : Abort message: 'JNI ERROR (app bug): local reference table "
      "overflow (max=512)\n"
      "06-03 10:00:01.000  1640  1640 F DEBUG   :       300 of java.lang.Class (4 unique instances)\n");
  EXPECT_EQ(log->incidents.size(), 1U);
  EXPECT_SAYS(log.summary(), "511 references are to java.lang.Class");
  EXPECT_SAYS(log.summary(), "only 7 unique instances");
}

TEST(Trace, CollidingHashesAndReusedHandlesAreKeptApart) {
  for (const Runtime runtime : {Runtime::kMono, Runtime::kCoreClr}) {
    ScriptedApp app(runtime);
    std::vector<Peer> peers{app.make("Shop.Row", "Shop.Feed.Bind", 42, 0xabc),
                            app.make("Shop.Row", "Shop.Feed.Bind", 42, 0xabc)};
    app.round(peers, {});
    app.dispose(peers[0]);
    const Peer heir = app.make("Shop.Heir", "Shop.Feed.Next", 50);
    const Analysis log(app.file());
    for (const char* id : {"0xabc", "ABC", "2748"}) {
      const std::vector<Story> stories = log.trace(id);
      ASSERT_EQ(stories.size(), 2U);
      EXPECT_EQ(stories[0].fate, "disposed");
      EXPECT_EQ(stories[0].episodes.size(), 6U);
      EXPECT_EQ(stories[1].fate, "alive");
    }
    ASSERT_EQ(heir.handle, peers[0].handle);
    EXPECT_EQ(log.trace(hex_text(heir.handle) + "/G").back().type, "Shop.Heir");
    EXPECT_EQ(log.trace(hex_text(heir.handle)).front().type, "Shop.Row");
    for (const Group& group : log->leaks.groups) EXPECT_NE(group.held_by, Holder::kNobody);
  }
}

TEST(Leaks, AReferenceThatOutlivedItsPeerIsHeldByNobody) {
  for (const Runtime runtime : {Runtime::kMono, Runtime::kCoreClr}) {
    ScriptedApp app(runtime);
    std::vector<Peer> views;
    for (int i = 0; i < 30; ++i) {
      app.construct_again(views.emplace_back(app.make("Shop.Chart", "Shop.Page.Inflate", 21)));
      app.round(views, {});  // The extra reference keeps each alive.
    }
    const Peer bitmap = app.make("Shop.Bitmap", "Shop.Page.Draw", 30);
    app.copy(bitmap.handle, 77);
    app.dispose(bitmap);
    const Analysis log(app.file());
    ASSERT_EQ(log->leaks.groups.size(), 3U);
    EXPECT_SAYS(log.digest(),
                "\n30 Shop.Chart (Shop/Chart) nobody Shop.Page.Inflate in /src/Shop/App.cs:line 21\n30 "
                "Shop.Chart (Shop/Chart) java");
    EXPECT_SAYS(log.digest(), "\n1 Shop.Bitmap (Shop/Bitmap) nobody Shop.Native.Keep");
  }
}

TEST(Leaks, AStaticTableIsBlamedForAnOverflow) {
  ScriptedApp app;
  for (int i = 0; i < 10; ++i) {
    app.make_many(100, "Java.Lang.Thread+RunnableImplementor", "Shop.Ticker.Post", 25);
    collect_garbage(app);
  }
  app.say("com.shop",
          "JNI ERROR (app bug): global reference table overflow (max=1000)global reference table dump:", 'F');
  const Analysis log(app.logcat());
  EXPECT_EQ(log->diagnoses[0].kind, "overflow");
  EXPECT_SAYS(log.summary(), "1,000 Java.Lang.Thread+RunnableImplementor references, held from .NET");
  EXPECT_SAYS(log.summary(), "Created by Shop.Ticker.Post in /src/Shop/App.cs:line 25");
}

TEST(Leaks, GrowthRanksAboveClassesChurnAndWhatStoppedGrowing) {
  ScriptedApp app;
  for (int i = 0; i < 200; ++i) app.look_up_class();
  app.make_many(250, "Shop.Pooled", "Shop.Pool.Fill", 3);
  for (int turn = 0; turn < 10; ++turn) {
    app.make_many(6, "Shop.Paint", "Shop.Text.Style", 3);
    app.make_many(30, "Shop.Layout", "Shop.Text.Measure", 1);
    app.make_many(10, "Shop.String", "Shop.Text.Cache", 2);
    for (int i = 0; i < 300; ++i) app.dispose(app.make("Shop.Event", "Shop.Input.Read", 4));
    app.round({}, app.make_many(400, "Shop.Rect", "Shop.Text.Bounds", 5));
  }
  app.make_many(390, "Shop.Rect", "Shop.Text.Bounds", 5);
  const Analysis log(app.logcat());
  std::string order;
  for (const Group& group : log->leaks.groups) order += group.type + ' ';
  EXPECT_EQ(order, "Shop.Layout Shop.String Shop.Paint Shop.Pooled ");
  EXPECT_EQ(total_count(log->leaks.classes), 200U);
  EXPECT_EQ(total_count(log->leaks.churn), 390U);
  EXPECT_EQ(log.verdict(710), Result::kClean);
  EXPECT_EQ(log.verdict(709), Result::kFailed);
}

TEST(Leaks, AnotherProcessesOverflowIsNotBlamedOnThisOne) {
  ScriptedApp other(Runtime::kMono, 999);
  other.say("art", "JNI ERROR (app bug): global reference table overflow (max=51200)", 'F');
  EXPECT_FALSE(contains(Analysis(leaky_app().logcat() + other.logcat()).summary(), "Likeliest cause"));
  EXPECT_SAYS(Analysis({leaky_app().file(), other.logcat()}).summary(), "Likeliest cause");
}

TEST(Leaks, AUsersMethodIsNotTakenForAClassLookup) {
  ScriptedApp app;
  app.make_many(50, "Shop.Room", "Shop.School.FindClassroom", 4);
  collect_garbage(app);
  EXPECT_EQ(Analysis(app.file())->diagnoses[0].kind, "leak");
}

TEST(Leaks, ABoundedCacheHasStoppedGrowingButABacklogHasNot) {
  for (const bool is_bounded : {true, false}) {
    ScriptedApp app;
    std::vector<Peer> rows;
    std::size_t freed = 0;
    for (int i = 0; i < 600; ++i) {
      rows.push_back(app.make("Shop.Row", "Shop.Feed.Bind", 42));
      if (is_bounded ? i >= 100 : i % 3 != 0) app.dispose(rows[freed++]);
      if (i % 20 == 19) collect_garbage(app);
    }
    EXPECT_EQ(Analysis(app.file())->diagnoses[0].kind, is_bounded ? "retained" : "leak");
  }
}

TEST(Leaks, AFewThatARoundSawDoNotSpeakForThousands) {
  ScriptedApp app;
  app.make_many(3, "Shop.Bitmap", "Shop.Camera.Frame", 9);
  collect_garbage(app);
  app.make_many(1000, "Shop.Bitmap", "Shop.Camera.Frame", 9);
  EXPECT_EQ(Analysis(app.file())->leaks.groups.at(0).held_by, Holder::kUnknown);
}

TEST(Leaks, OnlyARoundThatLookedAsFarBackTakesASurvivorFromJava) {
  ScriptedApp app(Runtime::kCoreClr);
  std::vector<Peer> listeners = app.make_many(50, "Shop.Listener", "Shop.Cart.Open", 17);
  app.round(listeners, {});
  std::vector<Peer> young = app.make_many(1, "Shop.View", "Shop.Page.Create", 12);
  app.round(young, {});
  app.round(young, {});
  EXPECT_EQ(Analysis(app.file())->leaks.groups.at(0).held_by, Holder::kJava);
  app.round(std::span(listeners).first(1), {});
  EXPECT_EQ(Analysis(app.file())->leaks.groups.at(0).held_by, Holder::kDotnet);
}

TEST(Leaks, TwoMomentsGiveTheGrowthBetweenThem) {
  const ScriptedApp app = leaky_app();
  for (const Scope& scope : {between("round:1", "round:3"), between("10:00:00.500", "06-03 10:00:02.500"),
                             between("+0.5s", "+2500ms")}) {
    const Analysis log(app.logcat(), scope);
    ASSERT_EQ(log->leaks.groups.size(), 2U);
    EXPECT_EQ(log->leaks.groups[0].count, 36U);
    EXPECT_EQ(log->leaks.groups[0].growth, 24);
    EXPECT_EQ(log->leaks.groups[1].growth, 8);
  }
  EXPECT_EQ(Analysis(app.file(), between("line:21", "line:48"))->leaks.groups.at(0).growth, 3);
  EXPECT_THROW(Analysis(app.file(), between("10:00:01")), InputError);
  EXPECT_THROW(Analysis(app.file(), between("round:9")), InputError);
  EXPECT_THROW(between("soon"), InputError);
}

TEST(Leaks, WithNoRoundNothingIsCalledALeak) {
  ScriptedApp app;
  const std::vector<Peer> peers = app.make_many(1000, "Shop.Bitmap", "Shop.Camera.Frame", 9);
  const Analysis before(app.file());
  EXPECT_EQ(before->leaks.groups.at(0).held_by, Holder::kUnknown);
  EXPECT_SAYS(before->diagnoses[0].title, "no bridge round in this log");
  app.round({}, peers);
  EXPECT_EQ(Analysis(app.file())->diagnoses[0].kind, "clean");
}

TEST(Rounds, AStormHasItsTimeAndItsYield) {
  ScriptedApp app;
  app.make_many(1800, "Shop.Row", "Shop.Feed.Bind", 42);
  std::vector<Peer> held = app.make_many(5, "Shop.Listener", "Shop.Cart.Open", 17);
  for (int i = 0; i < 100; ++i) {
    app.make("Shop.Row", "Shop.Feed.Bind", 42);
    app.say("monodroid-gc", std::to_string(app.live()) + " outstanding GREFs. Performing a full GC!");
    app.round(held, app.make_many(i % 50 == 0 ? 1 : 0, "Shop.Rect", "Shop.Feed.Measure", 61), 500);
    app.say("Mono", "GC_TAR_BRIDGE bridges 5 objects 146 opaque 10 colors 5", 'D');
    app.say("Mono", "GC_BRIDGE: Complete, was running for 540.00ms", 'D');
  }
  for (const Analysis& log : {Analysis(app.logcat()), Analysis({app.file(), app.events_logcat()})}) {
    EXPECT_EQ(log->diagnoses[0].kind, "storm");
    EXPECT_SAYS(log.summary(), "100 forced full collections");
    EXPECT_SAYS(log.summary(), "freed 2 peers. Their rounds took 54.0 s");
  }
}

TEST(Rounds, EachHasItsTimeSizeAndSurvivors) {
  ScriptedApp app(Runtime::kCoreClr);
  std::vector<Peer> held = app.make_many(500, "Shop.Listener", "Shop.Cart.Open", 17);
  for (int i = 0; i < 50; ++i) {
    app.round(held, app.make_many(1, "Shop.Rect", "Shop.Feed.Measure", 61), 20);
    app.wait(79);
  }
  const Analysis log(app.logcat());
  const RoundBook& rounds = log->processes.at(0)->rounds();
  ASSERT_EQ(rounds.count(), 50U);
  EXPECT_EQ(rounds.latest()[7].duration(), 20'000);
  EXPECT_EQ(rounds.latest()[7].peers(), 501U);
  EXPECT_EQ(rounds.latest()[7].freed(), 1U);
  EXPECT_EQ(rhythm_of(rounds).median_interval, 100'000);
  EXPECT_EQ(log->leaks.returning.at(0).survivals, 25'000U);
  EXPECT_SAYS(log.summary(), "Shop.Listener keeps coming back");
}

TEST(IncompleteLogs, EachNamesTheSettingThatSuppliesWhatItLacks) {
  const ScriptedApp app = leaky_app();
  const auto expect = [](const std::string& text, Lack lack, const char* setting, Result result) {
    const Analysis log(text);
    EXPECT_NE(log.missing(lack), nullptr) << log.summary();
    EXPECT_SAYS(log.summary(), setting);
    EXPECT_NE(log->diagnoses[0].kind, "clean");
    EXPECT_EQ(log.verdict(), result);
  };
  expect("06-03 10:00:00.000   100   100 I Zygote  : hello\n", Lack::kNoEvents,
         "setprop debug.mono.log gref+", Result::kCannotTell);
  expect(app.events_logcat(), Lack::kNoStacks, "setprop debug.mono.log gref+", Result::kClean);
  expect(app.text([](const LogLine& line) {
    return contains(line.message, "'finalizer'") ? line.threadtime() : "";
  }),
         Lack::kOnlySwaps, "_AndroidEnableObjectReferenceLogging=true", Result::kCannotTell);
  expect(app.text([](const LogLine& line) { return line.milliseconds > 2000 ? line.threadtime() : ""; }),
         Lack::kLateStart, "adb logcat -G", Result::kCannotTell);
  expect(app.text([](const LogLine& line) { return line.milliseconds / 1000 != 2 ? line.threadtime() : ""; }),
         Lack::kLostLines, "grefs.txt", Result::kCannotTell);
}

TEST(Check, ADoubleDeleteFurtherBackThanItRemembersIsNotClean) {
  const auto life = [](const std::string& handle) {
    return "+g+ grefc 1 gwrefc 0 obj-handle 0x1/L -> new-handle " + handle +
           "/G\n-g- grefc 0 gwrefc 0 handle " + handle + "/G\n";
  };
  std::string text = life("0x12");
  for (int i = 0; i < 70'000; ++i) text += life("0x22");
  const Analysis log(text + "-g- grefc -1 gwrefc 0 handle 0x12/G\n");
  EXPECT_EQ(log.verdict(), Result::kCannotTell);
  EXPECT_SAYS(log.summary(), "0x12 is deleted at line 140003");
}

TEST(Check, DeletingOneHandleInALoopIsOneFault) {
  ScriptedApp app = leaky_app();
  const Peer peer = app.make("Shop.Row", "Shop.Feed.Bind", 42);
  for (int i = 0; i < 30; ++i) app.delete_global(peer.handle);
  EXPECT_EQ(Analysis(app.file())->incidents.size(), 1U);
}

TEST(Check, MisuseInTheEventsFailsButALostLineDoesNot) {
  ScriptedApp twice = leaky_app();
  const Peer peer = twice.make("Shop.Row", "Shop.Feed.Bind", 42);
  twice.dispose(peer, 70);
  ScriptedApp used = twice;
  ScriptedApp lossy = twice;
  twice.delete_global(peer.handle, 71);
  EXPECT_SAYS(Analysis(twice.file()).summary(), "deleted again by Shop.App.Close in App.cs:line 71");
  EXPECT_EQ(Analysis(twice.file()).verdict(), Result::kFailed);
  used.copy(peer.handle, 72);
  EXPECT_EQ(Analysis(used.file())->diagnoses[0].kind, "use_after_delete");

  const std::size_t kept = lossy.lines.size();
  const Peer heir = lossy.make("Shop.Row", "Shop.Feed.Bind", 42);
  lossy.lines.resize(kept);
  lossy.dispose(heir);
  ASSERT_EQ(heir.handle, peer.handle);
  EXPECT_EQ(Analysis(lossy.logcat()).verdict(), Result::kCannotTell);
}

}  // namespace
}  // namespace heapbridge::analyzer::testing
