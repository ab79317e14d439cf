#include <set>
#include <thread>

#include "loaded_library.h"

namespace heapbridge::test {
namespace {

class Exports : public LoadedLibrary {
 protected:
  [[nodiscard]] std::pair<int, int> counts() const {
    return {EXPORT(_monodroid_gref_get)(), EXPORT(_monodroid_weak_gref_get)()};
  }

  // What the shipping managed code expects, with the log on or off.
  void check_counting() const {
    EXPECT_EQ(counts(), std::pair(0, 0));
    EXPECT_EQ(EXPORT(_monodroid_gref_inc)(), 1);
    EXPECT_EQ(EXPORT(_monodroid_gref_log_new)(handle(0x79), 'L', handle(0x431a), 'G', nullptr, 1, nullptr, 1),
              2);
    EXPECT_EQ(EXPORT(_monodroid_weak_gref_inc)(), 1);
    EXPORT(_monodroid_weak_gref_new)(handle(0x431a), 'G', handle(0x80f), 'W', "main", 2, "", 0);
    EXPORT(_monodroid_lref_log_new)(7, handle(0x71), 'L', "main", 2, nullptr, 0);
    EXPORT(_monodroid_gref_log)("a note\n");
    EXPECT_EQ(counts(), std::pair(2, 2));

    EXPORT(_monodroid_gref_log_delete)(handle(0x431a), 'G', "", 3, nullptr, 0);
    EXPECT_EQ(counts(), std::pair(1, 2));
    EXPORT(_monodroid_weak_gref_delete)(handle(0x80f), 'W', "main", 2, nullptr, 0);
    EXPORT(_monodroid_lref_log_delete)(6, nullptr, 'L', "main", 2, nullptr, 0);
    EXPECT_EQ(EXPORT(_monodroid_gref_dec)(), 0);
    EXPECT_EQ(EXPORT(_monodroid_weak_gref_dec)(), 0);
    EXPECT_EQ(counts(), std::pair(0, 0));
  }
};

TEST_F(Exports, CountBeforeInit) {
  check_counting();
}

TEST_F(Exports, CountAndStaySilentWithTheLogOff) {
  start_log("");
  check_counting();
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1) << "only the library is there";
}

TEST_F(Exports, CountTheSameWithTheLogOn) {
  start_log("gref,lref");
  check_counting();
  (void)console();
  EXPECT_EQ(read_log(log_folder() / "grefs.txt"),
            (Lines{"+g+ grefc 2 gwrefc 0 obj-handle 0x79/L -> new-handle 0x431a/G from thread '(null)'(1)",
                   "+w+ grefc 2 gwrefc 2 obj-handle 0x431a/G -> new-handle 0x80f/W from thread 'main'(2)",
                   "a note", "-g- grefc 1 gwrefc 2 handle 0x431a/G from thread ''(3)",
                   "-w- grefc 1 gwrefc 1 handle 0x80f/W from thread 'main'(2)"}));
  EXPECT_EQ(read_log(log_folder() / "lrefs.txt"), (Lines{"+l+ lrefc 7 handle 0x71/L from thread 'main'(2)",
                                                         "-l- lrefc 6 handle 0x0/L from thread 'main'(2)"}));
}

TEST_F(Exports, ADeleteTooManyLeavesTheOtherCountAlone) {
  EXPECT_EQ(EXPORT(_monodroid_gref_dec)(), -1);
  EXPECT_EQ(counts(), std::pair(-1, 0));
  EXPECT_EQ(EXPORT(_monodroid_weak_gref_dec)(), -1);
  EXPECT_EQ(EXPORT(_monodroid_gref_inc)(), 0);
  EXPECT_EQ(counts(), std::pair(0, -1));
}

TEST_F(Exports, LogAHandleInFull) {
  start_log("gref");
  EXPORT(_monodroid_gref_log_delete)(handle(~std::uintptr_t{0}), '*', "t", -1, nullptr, 0);
  (void)console();
  const std::string digits(2 * sizeof(void*), 'f');
  EXPECT_EQ(read_log(log_folder() / "grefs.txt"),
            Lines{"-g- grefc -1 gwrefc 0 handle 0x" + digits + "/* from thread 't'(-1)"});
}

TEST_F(Exports, NeverWriteToAStack) {
  start_log("gref");
  const char* stack = "   at A.B()\n   at C.D()\n";  // In read-only memory.
  EXPORT(_monodroid_gref_log_delete)(handle(1), 'G', "t", 1, stack, /*stack_is_writable=*/1);
  (void)console();
  EXPECT_EQ(read_log(log_folder() / "grefs.txt"),
            (Lines{"-g- grefc -1 gwrefc 0 handle 0x1/G from thread 't'(1)", "   at A.B()", "   at C.D()"}));
}

// Managed code ends some messages with a newline, some with a second call, and some not at all.
TEST_F(Exports, GiveEachMessageOneLine) {
  start_log("gref");
  for (const char* message : {"Finalizing A", "Created B", "\n", "handle C\n", "D\nE", {}}) {
    EXPORT(_monodroid_gref_log)(message);
  }
  EXPECT_EQ(read_log(log_folder() / "grefs.txt"),
            (Lines{"Finalizing A", "Created B", "handle C", "D\\x0aE"}));
}

TEST_F(Exports, ThreadsEachGetAndLogACountOfTheirOwn) {
  constexpr std::size_t kThreads = 4;
  constexpr std::size_t kEach = 1000;
  start_log("gref");
  const auto log_new = EXPORT(_monodroid_gref_log_new);
  std::vector<int> returned(kThreads * kEach);
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (std::size_t thread = 0; thread < kThreads; ++thread) {
    threads.emplace_back([&, thread] {
      for (std::size_t at = thread * kEach; at < (thread + 1) * kEach; ++at) {
        returned[at] = log_new(nullptr, 'I', handle(at), 'G', "t", 1, "   at A.B()", 0);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  (void)console();

  EXPECT_EQ(std::set(returned.begin(), returned.end()).size(), returned.size());
  const Lines lines = read_log(log_folder() / "grefs.txt");
  ASSERT_EQ(lines.size(), 2 * returned.size());
  for (std::size_t line = 0; line < lines.size(); line += 2) {
    const std::size_t at = std::stoul(lines[line].substr(lines[line].rfind("0x")), nullptr, 16);
    ASSERT_TRUE(lines[line].starts_with("+g+ grefc " + std::to_string(returned.at(at)) + " ")) << lines[line];
    ASSERT_EQ(lines[line + 1], "   at A.B()");
  }
}

TEST_F(Exports, WithoutMonoItsHostRefusesAndTheWaitReturns) {
  EXPECT_EQ(EXPORT(heapbridge_mono_register)(), HEAPBRIDGE_UNAVAILABLE);
  _MonoImage* image = nullptr;
  EXPECT_EQ(EXPORT(heapbridge_mono_init)(&image, 1), HEAPBRIDGE_UNAVAILABLE);
  EXPECT_STREQ(EXPORT(heapbridge_last_error)(),
               "this process has no Mono with SGen: mono_gc_register_bridge_callbacks is missing");
  EXPECT_EQ(EXPORT(heapbridge_mono_init)(nullptr, 1), HEAPBRIDGE_INVALID_ARGUMENT);
  EXPECT_EQ(console().size(), 3U);
  EXPORT(_monodroid_gc_wait_for_bridge_processing)();
  EXPECT_EQ(EXPORT(_monodroid_get_identity_hash_code)(nullptr, nullptr), nullptr);
}

}  // namespace
}  // namespace heapbridge::test
