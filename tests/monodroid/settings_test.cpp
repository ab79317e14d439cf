#include <climits>
#include <ostream>

#include "loaded_library.h"

namespace heapbridge::test {
namespace {

const std::string kEvent = "-g- grefc -1 gwrefc 0 handle 0x1/G from thread 't'(1)";
const std::string kFrame = "   at A.B()";

class Settings : public LoadedLibrary {
 protected:
  void log_event() const { EXPORT(_monodroid_gref_log_delete)(handle(1), 'G', "t", 1, kFrame.c_str(), 0); }

  // Logcat always gets the events. Stderr is the program's own, and gets them only if asked.
  static Lines events_on_a_device() {
    return kIsAsOnAndroid ? Lines{shown('I', "monodroid-gref", kEvent)} : Lines();
  }
};

TEST_F(Settings, WithNoOptionsThePropertyRules) {
  set_property("debug.mono.log", "assembly,gref");
  start_log(nullptr);
  log_event();
  EXPECT_EQ(read_log(log_folder() / "grefs.txt"), (Lines{kEvent, kFrame}));
  EXPECT_EQ(console(), events_on_a_device());
}

TEST_F(Settings, OptionsComeAfterTheProperty) {
  set_property("debug.mono.log", "gref-");
  start_log("gref,lref");
  log_event();
  EXPECT_EQ(console(), Lines{shown('I', "monodroid-gref", kEvent)});
  EXPECT_FALSE(exists(log_folder() / "grefs.txt"));
  EXPECT_TRUE(exists(log_folder() / "lrefs.txt"));
}

TEST_F(Settings, ARelativePathStartsInTheLogFolder) {
  start_log("gref=mine.txt");
  log_event();
  EXPECT_EQ(read_log(log_folder() / "mine.txt"), (Lines{kEvent, kFrame}));
  EXPECT_EQ(console(), events_on_a_device());
}

TEST_F(Settings, AnAbsolutePathMakesNoFolder) {
  start_log(("gref=" + (folder / "mine.txt").string()).c_str());
  log_event();
  EXPECT_EQ(read_log(folder / "mine.txt"), (Lines{kEvent, kFrame}));
  EXPECT_EQ(console(), events_on_a_device());
  EXPECT_FALSE(exists(folder / ".__override__"));
}

TEST_F(Settings, MinusSendsOnlyEventsToTheConsole) {
  start_log("gref-,lref-");
  log_event();
  EXPORT(_monodroid_lref_log_new)(1, handle(2), 'L', "t", 1, kFrame.c_str(), 0);
  EXPECT_EQ(console(), (Lines{shown('I', "monodroid-gref", kEvent),
                              shown('I', "monodroid-lref", "+l+ lrefc 1 handle 0x2/L from thread 't'(1)")}));
  EXPECT_FALSE(exists(log_folder() / "grefs.txt"));
}

TEST_F(Settings, PlusSendsEverythingToTheConsole) {
  start_log("gref+");
  log_event();
  EXPORT(_monodroid_gref_log)("100%s");
  EXPECT_EQ(console(), (Lines{shown('I', "monodroid-gref", kEvent), shown('D', "monodroid-gref", kFrame),
                              shown('D', "monodroid-gref", "100%s")}));
}

TEST_F(Settings, AFileThatCannotBeWrittenIsReportedOnce) {
  start_log("gref=/no/such/folder/refs.txt");
  const Lines warnings = console();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with(shown('W', "monodroid-gc", "heapbridge: cannot write the log")));
  log_event();
  EXPECT_EQ(console(), events_on_a_device());
}

TEST_F(Settings, AnotherTryAtInitCanStartTheLogButNotRestartIt) {
  start_log("");
  start_log("gref");
  log_event();
  start_log("gref");
  EXPECT_EQ(read_log(log_folder() / "grefs.txt"), (Lines{kEvent, kFrame}));
  EXPECT_EQ(console(), events_on_a_device());
}

TEST_F(Settings, TheLimitIsThatOfArtsTable) {
  EXPECT_EQ(EXPORT(_monodroid_max_gref_get)(), 51'200);
}

struct Limit {
  const char* text;
  int value;
  bool is_valid = true;

  friend std::ostream& operator<<(std::ostream& out, const Limit& limit) { return out << limit.text; }
};

class Limits : public LoadedLibrary, public testing::WithParamInterface<Limit> {};

TEST_P(Limits, AreReadAndAnnounced) {
  const auto [text, value, is_valid] = GetParam();
  set_property("debug.mono.max_grefc", text);
  EXPECT_EQ(EXPORT(_monodroid_max_gref_get)(), value);
  start_log("");
  const Lines lines = console();
  ASSERT_EQ(lines.size(), 1U);
  const std::string expected = is_valid
                                   ? "Overriding max JNI Global Reference count to " + std::to_string(value)
                                   : "ignoring the value '" + std::string(text) + "'";
  EXPECT_NE(lines[0].find(expected), std::string::npos) << lines[0];
}

INSTANTIATE_TEST_SUITE_P(Property, Limits,
                         testing::Values(Limit{"2000", 2'000}, Limit{"010", 10}, Limit{"70k", 70'000},
                                         Limit{"3m", 3'000'000}, Limit{"-1", INT_MAX},
                                         Limit{"5000m", INT_MAX}, Limit{"99999999999999999999k", INT_MAX},
                                         Limit{"k", 51'200, false}, Limit{"1.5k", 51'200, false},
                                         Limit{"lots", 51'200, false}));

}  // namespace
}  // namespace heapbridge::test
