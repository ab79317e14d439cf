// Random programs, random losses and random damage.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "analysis.h"
#include "analyzer/views/html.h"
#include "analyzer/views/json.h"

namespace heapbridge::analyzer::testing {
namespace {

std::size_t below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

// A program with no fault in it.
ScriptedApp random_app() {
  ScriptedApp app(below(2) == 0 ? Runtime::kMono : Runtime::kCoreClr);
  std::vector<Peer> peers{app.make("Shop.First", "Shop.App.Run", 1)};
  for (std::size_t steps = below(80); steps > 0; --steps) {
    const std::size_t choice = peers.size() < 2 ? 0 : below(8);
    if (choice < 4) {
      peers.push_back(
          app.make("Shop.Type" + std::to_string(choice), "Shop.App.Run", static_cast<int>(choice) + 2));
    } else if (choice < 7) {
      std::swap(peers[below(peers.size())], peers.back());
      app.dispose(peers.back());
      peers.pop_back();
    } else {
      const std::size_t kept = 1 + below(peers.size());
      app.round(std::span(peers).first(below(kept + 1)), std::span(peers).subspan(kept));
      peers.resize(kept);
    }
  }
  return app;
}

TEST(Properties, AWholeLogReplaysToItsCountsAndPasses) {
  EXPECT_TRUE(rc::check([] {
    const ScriptedApp app = random_app();
    const Analysis log({app.file(), app.events_logcat()});
    RC_ASSERT(log->totals.live[0] == static_cast<std::uint64_t>(app.live()));
    RC_ASSERT(log.digest() == Analysis(app.logcat()).digest());
    RC_ASSERT(log.verdict() == Check::Result::kClean);
  }));
}

TEST(Properties, ALostLineIsNeverAFault) {
  EXPECT_TRUE(rc::check([] {
    ScriptedApp app = random_app();
    std::erase_if(app.lines, [](const LogLine& line) { return !line.is_event(); });
    RC_PRE(app.lines.size() > 1U);
    app.lines.erase(app.lines.begin() + static_cast<std::ptrdiff_t>(below(app.lines.size())));
    RC_ASSERT(Analysis(app.logcat()).verdict() != Check::Result::kFailed);
  }));
}

TEST(Properties, AThreadThatWritesLateLosesNothing) {
  EXPECT_TRUE(rc::check([] {
    ScriptedApp app = random_app();
    app.make("Shop.Late", "Shop.Worker.Run", 9);
    std::erase_if(app.lines, [](const LogLine& line) { return !line.is_event(); });
    const std::size_t late = app.lines.size() - 1;
    app.lines[late].message.replace(app.lines[late].message.size() - 3, 3, "(7)");
    app.make_many(static_cast<int>(1 + below(30)), "Shop.Other", "Shop.App.Run", 8);
    std::erase_if(app.lines, [](const LogLine& line) { return !line.is_event(); });
    const auto first = app.lines.begin() + static_cast<std::ptrdiff_t>(late);
    std::rotate(first, first + 1,
                first + 2 + static_cast<std::ptrdiff_t>(below(app.lines.size() - late - 1)));
    // The thread that woke up may go on to write the next line.
    const auto is_late = [](const LogLine& line) { return line.message.ends_with("(7)"); };
    if (const auto next = std::ranges::find_if(app.lines, is_late) + 1;
        next != app.lines.end() && below(2) == 0)
      next->message.replace(next->message.size() - 3, 3, "(7)");
    RC_ASSERT(Analysis(app.file()).verdict() == Check::Result::kClean);
  }));
}

// The sanitizers' build of this test is the parser's fuzzing.
TEST(Properties, NoDamageBreaksAnyView) {
  const std::vector<std::string> fragments{
      "\n",
      "\r",
      "\t",
      " ",
      "0x",
      "99999999999999999999",
      "-",
      "`",
      "'(",
      std::string(3, '\0'),
      "\x1b[",
      "\xe2\x80",
      "&gt;",
      "[ 12-31 23:59:59.9 1: 2 I/x ]\n",
      "\nheapbridge reference log, format 1, pid 7, started\n",
      "\nbridge round 1: time=2027-01-02T12:00:01.1Z kind=deferred peers=4 total=4294967295s\n",
      "\n-w- grefc -2147483648 gwrefc 2147483647 handle 0x0/W from take_\n",
      "\nJNI ERROR (app bug): global reference table overflow (max=1)\n 9 of a (0 unique\n",
      "\nJNI ERROR (app bug): accessed deleted Global 0x1012\n",
      "\nCannot access a disposed object. Object name: 'Shop.Type1'.\n",
      "\ntake_weak_global_ref_jni\n",
      "\n+w+ grefc 1 gwrefc 1 obj-handle 0x1012/G -> new-handle 0x1012/W from thread 'x'(1)\n",
      "\n7 outstanding GREFs. Performing a full GC!\n",
      "\nGC cleanup summary: 1 objects tested - resurrecting 9.\n",
      "\n   at (wrapper ",
      "\nI chatty: uid=1 expire 3 lines\n",
      "\n+l+ lrefc 1 handle 0x71/L from\n"};
  EXPECT_TRUE(rc::check([&] {
    const ScriptedApp app = random_app();
    std::vector<std::string> logs{below(2) == 0 ? app.file() : app.logcat()};
    std::string& text = logs[0];
    for (std::size_t edits = below(60); edits > 0 && !text.empty(); --edits) {
      const std::string inserted =
          below(2) == 0 ? fragments[below(fragments.size())] : text.substr(below(text.size()), below(400));
      text.replace(below(text.size()), below(2) * below(100), inserted);
    }
    if (below(4) == 0) logs.push_back(app.events_logcat());
    try {
      const Analysis log(logs);
      Page page({});
      write_summary(page, *log);
      write_leaks(page, *log, {.stacks = true});
      write_rounds(page, *log, {});
      write_dashboard(page, *log);
      write_crash_traces(page, *log, {});
      write_trace(page, *log, "0x1012", find_lives(log->ledger, "0x1012"), {});
      const std::string all = page.text() + folded_stacks(*log) + html_report(*log) + leaks_json(*log) +
                              rounds_json(*log) + crash_traces_json(*log);
      RC_ASSERT(std::ranges::none_of(all, [](unsigned char c) { return c < ' ' && c != '\n'; }));
    } catch (const InputError&) {
      // A refusal is a fine answer.
    }
  }));
}

}  // namespace
}  // namespace heapbridge::analyzer::testing
