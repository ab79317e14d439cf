// A log gives the same findings however it was saved.
#include <gtest/gtest.h>
#include <zlib.h>

#include <boost/nowide/utf/convert.hpp>

#include "analysis.h"
#include "analyzer/findings/words.h"
#include "analyzer/input/chunk_reader.h"
#include "analyzer/views/html.h"

namespace heapbridge::analyzer::testing {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != kNowhere; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string gzipped(std::string text) {
  std::string packed(text.size() + 100, '\0');
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string utf16(const std::string& text) {
  const std::u16string units =
      u'\xfeff' + boost::nowide::utf::convert_string<char16_t>(text.data(), text.data() + text.size());
  return {reinterpret_cast<const char*>(units.data()), units.size() * 2};
}

// `pattern` takes the time, pid, tid, priority, tag, message and seconds.
std::string wrapped(const ScriptedApp& app, const char* pattern) {
  return app.text([&](const LogLine& line) {
    return compose(fmt::runtime(pattern), line.time(), line.pid, line.tid, line.priority, line.tag,
                   line.message, static_cast<double>(line.milliseconds) / 1000) +
           '\n';
  });
}

std::string refusal(const std::string& log) {
  try {
    return Analysis(log).digest();
  } catch (const InputError& error) {
    return error.what();
  }
}

class SavedLogs : public ::testing::Test {
 protected:
  const ScriptedApp app = leaky_app();
  const std::string clean = Analysis(app.file()).digest();
};

TEST_F(SavedLogs, TheCleanLogIsReadRight) {
  EXPECT_EQ(clean,
            "+g 190 -g 105 +w 75 -w 75 live 85 0 rounds 5 freed 15 complete true faults 0\n"
            "60 Shop.Строка`1[[行, Shop]] (Shop/Строка`1[[行, Shop]]) dotnet Shop.Feed.Bind in "
            "/src/Shop/App.cs:line 42\n"
            "20 Shop.Listener (Shop/Listener) java Shop.Cart.Open in /src/Shop/App.cs:line 17\n");
  EXPECT_EQ(Analysis(leaky_app(Runtime::kCoreClr).file()).digest(), clean);
}

TEST_F(SavedLogs, EveryWrapperComesOff) {
  for (const char* pattern : {"{3}/{4}({1:5}): {5}",
                              "{3}/{4}: {5}",
                              "{0} {3}/{4}({1:5}): {5}",
                              "{0}: {3}/{4}({1}): {5}",
                              "{0} {1:5} {2:5} {3} {4}: {5}",
                              "{0} {1} {2} {3} {4} : {5}",
                              "[ {0} {1:5}:{2:5} {3}/{4} ]\n{5}\n",
                              "{3}({1:5}) {5}  ({4})",
                              "{3}({1:5}:{2:5}) {5}",
                              "2026-{0}123 +0200 {1:5} {2:5} {3} {4}: {5}",
                              "{0} u0_a123 {1:5} {2:5} {3} {4}: {5}",
                              "{0} 10123 {1:5} {2:5} {3} {4}: {5}",
                              "{6:12.3f} {1:5} {2:5} {3} {4}: {5}",
                              "  17800{6:09.3f} {1:5} {2:5} {3} {4}: {5}",
                              "{0} {3}/{4}(10123:{1:5}): {5}",
                              "\x1b[38;5;40m{0} {1:5} {2:5} {3} {4}: {5}\x1b[0m",
                              "[{4}] {5}",
                              "{0}\tPixel 7\tInfo\t{1}\t{4}\t{5}",
                              "\tPixel 7\tDebug\t{1}\t{4}\t{5}",
                              "2019-{0} {1}-{2}/com.shop {3}/{4}: {5}",
                              "2019-{0} {1}-{2}/? {3}/{4}: {5}",
                              "2026-{0} {1}-{2} {4:24} com.shop     {3}  {5}",
                              "{4:24} {3}  {5}",
                              "2026-{0} {1}-{2}  com.shop  {3}  {5}",
                              "{3} {4}: {5}",
                              "{4}: {5}",
                              "{0} {1} {2} I stdout: {5}",
                              "    {5}",
                              "> {5}",
                              "\t{5}  ",
                              "{5}\n"}) {
    const Analysis log(wrapped(app, pattern));
    EXPECT_EQ(log.digest(), clean) << pattern;
    EXPECT_EQ(log->processes.at(0)->census().pid, contains(pattern, "{1") ? 4252U : 0U) << pattern;
  }
}

TEST_F(SavedLogs, EncodingsAndLineEndsChangeNothing) {
  for (const std::string& text : {app.file(), app.logcat()}) {
    const std::string half = text.substr(0, text.size() / 2);
    int variant = 0;
    for (const std::string& saved :
         {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r\r\n"), replaced(text, "\n", "\r"),
          "\xef\xbb\xbf" + text, utf16(replaced(text, "\n", "\r\n")), gzipped(text), gzipped(utf16(text)),
          gzipped(half) + gzipped(text.substr(half.size())),
          "Журнал 😀\n\n--------- beginning of main\n" + text,
          "2026-06-03 09:00 capture\n[my app]\nI saw this: a crash\n" + text,
          text + "+g+ grefc 86 gwrefc 0 obj-handle 0x71/L -> new-handle 0x4",
          text + "-g- grefc 8" + std::string(1 << 20, '\0'), text + std::string(1 << 20, '\n'),
          replaced(text, " ", "\xc2\xa0"), replaced(replaced(text, ">", "&gt;"), "'", "&#39;")})
      EXPECT_EQ(Analysis(saved).digest(), clean) << variant++;
  }
}

TEST_F(SavedLogs, GluedRecordsAreSplit) {
  for (const Runtime runtime : {Runtime::kMono, Runtime::kCoreClr}) {
    const std::string glued = leaky_app(runtime).text([](const LogLine& line) {
      return line.message +
             (line.message.starts_with("Finalizing") || line.message.starts_with("Created") ? "" : "\n");
    });
    EXPECT_EQ(Analysis(glued).digest(), clean);
  }
}

TEST_F(SavedLogs, NewestFirstIsTurnedRound) {
  ScriptedApp reversed = app;
  std::ranges::reverse(reversed.lines);
  for (const char* pattern : {"{0}\tPixel 7\tInfo\t{1}\t{4}\t{5}", "\tPixel 7\tInfo\t{1}\t{4}\t{5}"})
    EXPECT_EQ(Analysis("Time\tDevice Name\tType\tPID\tTag\tMessage\n" + wrapped(reversed, pattern)).digest(),
              clean)
        << pattern;
}

TEST_F(SavedLogs, AHeaderOrAFenceDoesNotCutAStack) {
  const std::string header = "Time\tDevice Name\tType\tPID\tTag\tMessage\n";
  const auto row = [](const LogLine& line) {
    return compose("{}\tPixel 7\tInfo\t{}\t{}\t{}\n", line.time(), line.pid, line.tag, line.message);
  };
  EXPECT_EQ(Analysis(app.text([&](const LogLine& line) { return header + row(line); })).digest(), clean);
  ScriptedApp reversed = app;
  std::ranges::reverse(reversed.lines);
  EXPECT_EQ(Analysis("```\n" + header + reversed.text(row) + "```\n").digest(), clean);
}

TEST_F(SavedLogs, WhatAdbPrintsAgainAfterReconnectingCountsOnce) {
  const auto capture = [&](std::size_t from, std::size_t to) {
    std::string text = "--------- beginning of main\n";
    for (std::size_t i = from; i < to; ++i) text += app.lines[i].threadtime();
    return text;
  };
  const std::size_t end = app.lines.size();
  for (std::size_t cut = end / 2; cut < end; cut += 37) {
    for (const std::size_t resumed : {std::size_t{0}, end / 4})
      EXPECT_EQ(Analysis(capture(0, cut) + capture(resumed, end)).digest(), clean) << cut << ' ' << resumed;
  }
}

TEST_F(SavedLogs, VisualStudiosTwoCopiesOfALineCountOnce) {
  EXPECT_EQ(Analysis(wrapped(app, "{0} {3}/{4}({1}): {5}") + "[monodroid-gref] " +
                     app.lines[app.lines.size() - 5].message)
                .digest(),
            clean);
}

TEST_F(SavedLogs, ProcessesAndRestartsAreKeptApart) {
  const ScriptedApp other = leaky_app(Runtime::kMono, 777);
  std::string mixed;
  for (std::size_t i = 0; i < app.lines.size(); ++i)
    mixed += app.lines[i].threadtime() + other.lines[i].threadtime();
  for (const std::string& text :
       {mixed, app.file() + app.file(), wrapped(app, "[{4}] {5}") + wrapped(app, "[{4}] {5}")}) {
    const Analysis log(text);
    EXPECT_EQ(log->processes.size(), 2U);
    EXPECT_SAYS(log.digest(), "live 170 0 rounds 10 freed 30 complete true faults 0");
  }
  Scope one;
  one.pid = 777;
  EXPECT_EQ(Analysis(mixed, one).digest(), clean);
}

TEST_F(SavedLogs, AFileAndItsLogcatCountEachEventOnce) {
  int count = 0;
  const std::string lossy = app.text([&](const LogLine& line) {
    return line.milliseconds > 1000 && ++count % 3 != 0 ? line.threadtime() : "";
  });
  const std::string early_file =
      app.text([](const LogLine& line) { return line.milliseconds < 2900 ? line.message + '\n' : ""; });
  const std::string early_logcat =
      app.text([](const LogLine& line) { return line.milliseconds < 2900 ? line.threadtime() : ""; });
  const std::string late_logcat =
      app.text([](const LogLine& line) { return line.milliseconds > 1900 ? line.threadtime() : ""; });
  const std::vector<std::vector<std::string>> cases{{app.file(), app.events_logcat()},
                                                    {app.events_logcat(), app.file()},
                                                    {app.logcat(), app.file()},
                                                    {app.file(), lossy},
                                                    {early_file, app.logcat()},
                                                    {late_logcat, early_logcat},
                                                    {app.file(), wrapped(app, "[{4}] {5}")},
                                                    {early_file, app.file().substr(early_file.size())}};
  for (const auto& logs : cases) EXPECT_EQ(Analysis(logs).digest(), clean) << &logs - cases.data();

  const Analysis restarted(
      {app.file(), leaky_app(Runtime::kMono, 777).events_logcat() + app.events_logcat()});
  EXPECT_EQ(restarted->totals.live[0], 170U);
  EXPECT_EQ(restarted->leaks.groups.at(0).process->census().pid == 4252,
            !restarted->leaks.groups.at(0).site.empty());
}

TEST(Dialects, OldAndForeignEventsAreFollowed) {
  const Analysis log(
      "+g+ grefc 1 gwrefc 0 obj-handle 0x40517468/L -> new-handle 0x1d200282/L from    at Shop.Old.Make()\n"
      "+g+ grefc 2 obj-handle 0x1/L -> new-handle 0x2/G from thread ''(1)\n"
      "+w+ grefc 2 gwrefc 1 obj-handle 0x2/G -> new-handle 0x7/W from thread "
      "'(null)'(1)\ntake_weak_global_ref_jni\n"
      "-g- grefc 2 gwrefc 1 handle 0x2/G from take_weak_global_ref_jni\n"
      "-w- grefc 1 gwrefc 0 handle 0x7/W from take_global_ref_jni\n"
      "+g+ grefc 2 gwrefc 0 obj-handle 0x1/L -> new-handle 0x6/G from thread 'it's +g+ grefc 9 handle "
      "0x9/G'(3)\n");
  EXPECT_SAYS(log.digest(), "+g 3 -g 1 +w 1 -w 1 live 2 0 rounds 1 freed 1 complete true");
  EXPECT_SAYS(log.digest(), "Shop.Old.Make");
}

TEST(BadInput, IsRefusedWithItsCause) {
  EXPECT_SAYS(refusal(""), "is empty");
  EXPECT_SAYS(refusal(std::string("\x7f"
                                  "ELF\2\1\1\0\0\0\3\0\1",
                                  13)),
              "binary");
  EXPECT_SAYS(refusal("Time,Device Name,Type,PID,Tag,Message\n"), "CSV");
  EXPECT_SAYS(refusal(R"("10:00","Pixel","Info","7","monodroid-gref","+g+ grefc 1 gwrefc 0")"), "CSV");
  EXPECT_SAYS(refusal(R"({"metadata": {}, "logcatMessages": []})"), "JSON");
  EXPECT_SAYS(refusal("PK\3\4...."), "zip");
  EXPECT_SAYS(refusal(gzipped(leaky_app().file()).substr(0, 500)), "cut short");
  EXPECT_SAYS(refusal(std::string(kMaxLineBytes + 1, 'x')), "longer than 16 MiB");
  EXPECT_SAYS(refusal(std::string(kMaxLineBytes, 'x')), "+g 0");
}

TEST(BadInput, TextFromTheLogStaysText) {
  ScriptedApp app;
  app.make_many(20, "<script>alert(1)</script>\x1b]0;title\a\xc2\x9b\xff", "Shop.\"><img src=x>{0}", 1);
  const Analysis log(app.file());
  EXPECT_SAYS(log.summary(), R"(</script>\x1b]0;title\x07\xc2\x9b\xff)");
  const std::string page = html_report(*log);
  EXPECT_SAYS(page, "&lt;script&gt;");
  EXPECT_FALSE(contains(page, "<script") || contains(page, "<img"));
}

}  // namespace
}  // namespace heapbridge::analyzer::testing
