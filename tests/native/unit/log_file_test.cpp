// What the log's file survives.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

#include "log_support.h"
#include "refs/records.h"

namespace heapbridge::test {
namespace {

constexpr std::size_t kManyEvents = 30'000;  // Enough to grow the file many times.

void log_events(std::size_t count, std::int64_t thread = 1, std::string_view stack = {}) {
  for (std::size_t i = 0; i < count; ++i) {
    refs::log_deleted(refs::Strength::kGlobal, {}, {i, 'G'}, {"t", thread, stack});
  }
}

std::string event(std::size_t number, std::int64_t thread = 1) {
  return fmt::format("-g- grefc 0 gwrefc 0 handle 0x{:x}/G from thread 't'({})", number, thread);
}

Lines events(std::size_t count) {
  Lines lines;
  for (std::size_t i = 0; i < count; ++i) lines.push_back(event(i));
  return lines;
}

// Returns the child's wait status.
template <typename Body>
int in_child(const Body& body) {
  (void)std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core{};
    (void)setrlimit(RLIMIT_CORE, &no_core);
    body();
    std::exit(0);
  }
  int status = 0;
  (void)waitpid(child, &status, 0);
  return status;
}

TEST_F(LogTest, HoldsEveryEventAfterTheProcessIsKilledOrCrashes) {
  for (const int signal : {SIGKILL, SIGSEGV}) {
    const int status = in_child([&] {
      start_file();
      log_events(kManyEvents);
      (void)std::signal(SIGSEGV, SIG_DFL);
      (void)raise(signal);
    });
    EXPECT_TRUE(testing::KilledBySignal(signal)(status));
    EXPECT_TRUE(read() == events(kManyEvents));
  }
}

TEST_F(LogTest, EndsAtItsLastRecordAfterAnExit) {
  std::ofstream(folder / "grefs.txt") << std::string(100'000, 'x');
  EXPECT_EQ(in_child([&] { start_file(), log_events(2); }), 0);
  std::ifstream file(folder / "grefs.txt");
  const std::string text(std::istreambuf_iterator<char>(file), {});
  EXPECT_TRUE(text.starts_with("heapbridge reference log, format 1, pid "));
  EXPECT_TRUE(text.ends_with("Z\n" + event(0) + "\n" + event(1) + "\n")) << text.substr(0, 300);
}

TEST_F(LogTest, KeepsEachRecordWithItsStackAmongThreads) {
  constexpr std::size_t kThreads = 4;
  constexpr std::size_t kEach = 5000;
  start_file();
  std::array<std::thread, kThreads> threads;
  for (std::size_t id = 0; id < kThreads; ++id) {
    threads.at(id) = std::thread([id] {
      log_events(kEach, static_cast<std::int64_t>(id), fmt::format("   at A{0}\n   at B{0}\n", id));
    });
  }
  for (std::thread& thread : threads) thread.join();

  const Lines lines = read();
  ASSERT_EQ(lines.size(), 3 * kThreads * kEach);
  std::array<std::size_t, kThreads> seen{};
  for (std::size_t at = 0; at < lines.size(); at += 3) {
    const int id = lines[at + 1].back() - '0';
    ASSERT_EQ(lines[at], event(seen.at(static_cast<std::size_t>(id))++, id));
    ASSERT_EQ(lines[at + 2], fmt::format("   at B{}", id));
  }
}

TEST_F(LogTest, TakesARecordLargerThanAnyStepOfGrowth) {
  start_file();
  const std::string frame = "   at " + std::string(3 << 20, 'x');
  log_events(1, 1, frame);
  EXPECT_TRUE(read() == (Lines{event(0), frame}));
}

TEST_F(LogTest, AnUnwritablePathIsReportedOnce) {
  ASSERT_EQ(mkfifo((folder / "unread").c_str(), 0600), 0);
  for (const auto& [path, cause] : {std::pair{folder / "no" / "such", "No such file or directory"},
                                    {folder, "Is a directory"},
                                    {folder / "unread", "No such device or address"},
                                    {"/dev/full", "No space left on device"}}) {
    start("gref=" + path.string());
    log_events(100);
    EXPECT_EQ(console.size(), 101);
    EXPECT_EQ(console.at(0),
              fmt::format("W monodroid-gc: heapbridge: cannot write the log '{}': {}. The program "
                          "goes on without it",
                          path.string(), cause));
  }
}

TEST_F(LogTest, AFileThatCanGrowNoMoreKeepsWholeRecordsAndIsReportedOnce) {
  const int status = in_child([&] {
    const rlimit small{.rlim_cur = 100'000, .rlim_max = 100'000};
    (void)setrlimit(RLIMIT_FSIZE, &small);
    start("gref");
    log_events(kManyEvents);
    const auto is_warning = [](const std::string& line) { return line.starts_with("W "); };
    _exit(static_cast<int>(std::ranges::count_if(console, is_warning)));
  });
  EXPECT_TRUE(testing::ExitedWithCode(1)(status));
  const Lines lines = read();
  EXPECT_GT(lines.size(), 1700);
  EXPECT_TRUE(lines == events(lines.size()));
}

TEST_F(LogTest, GoesOnWhenRotationEmptiesTheFile) {
  start_file();
  log_events(kManyEvents);
  std::filesystem::resize_file(folder / "grefs.txt", 0);
  log_events(1000);
  EXPECT_TRUE(read() == events(1000));
}

TEST_F(LogTest, AnotherFilesBusErrorStillEndsTheProcess) {
  const int status = in_child([&] {
    start_file();
    (void)close(STDERR_FILENO);  // A sanitizer would report it.
    const int empty = open((folder / "empty").c_str(), O_RDWR | O_CREAT, 0600);
    *static_cast<volatile char*>(mmap(nullptr, 1, PROT_WRITE, MAP_SHARED, empty, 0)) = 1;
  });
  EXPECT_NE(status, 0);
}

TEST_F(LogTest, AChildProcessLeavesItsParentsLogAlone) {
  start_file();
  log_events(3);
  EXPECT_EQ(in_child([] {}), 0);
  const int status = in_child([&] {
    const std::string path = folder / "other.txt";
    struct flock whole{};
    whole.l_type = F_WRLCK;
    (void)fcntl(open(path.c_str(), O_RDWR | O_CREAT, 0600), F_OFD_SETLK, &whole);
    start("gref=" + path);
    log_events(2);
    _exit(read(fmt::format("other.txt.{}", getpid())) == events(2) && console.at(0).starts_with("W ") ? 0
                                                                                                      : 1);
  });
  EXPECT_EQ(status, 0);
  log_events(1);
  EXPECT_EQ(read(), (Lines{event(0), event(1), event(2), event(0)}));
}

TEST_F(LogTest, SharesAFileThatIsAlsoStandardError) {
  std::ofstream(folder / "grefs.txt") << "before\n";
  const int status = in_child([&] {
    if (std::freopen((folder / "grefs.txt").c_str(), "a", stderr) == nullptr) _exit(1);
    start("gref=/dev/stderr");
    log_events(1);
    (void)std::fputs("after\n", stderr);
  });
  EXPECT_EQ(status, 0);
  EXPECT_EQ(read(), (Lines{"before", event(0), "after"}));
}

}  // namespace
}  // namespace heapbridge::test
