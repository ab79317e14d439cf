// Times the reference log and the counters against dotnet/android's way of doing the same.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "refs/records.h"
#include "refs/text.h"

namespace {

using namespace heapbridge::refs;  // NOLINT(google-build-using-namespace)

constexpr int kRuns = 7;
constexpr int kEvents = 100'000;
constexpr int kCounts = 20'000'000;

// Formats and flushes line by line. dotnet/android also sends each event to logcat, which this leaves out.
class BaselineLog {
 public:
  explicit BaselineLog(const std::string& path) : file_(std::fopen(path.c_str(), "w")) {}
  BaselineLog(const BaselineLog&) = delete;
  BaselineLog& operator=(const BaselineLog&) = delete;
  ~BaselineLog() { (void)std::fclose(file_); }

  void created(void* source, void* made, const char* thread, std::string_view stack) {
    (void)std::fprintf(file_,
                       "+g+ grefc %d gwrefc %d obj-handle %p/%c -> new-handle %p/%c from thread '%s'(%d)\n",
                       ++count_, 0, source, 'L', made, 'G', thread, 1);
    (void)std::fflush(file_);
    for_each_line(stack, [&](std::string_view line) {
      (void)std::fprintf(file_, "%.*s\n", static_cast<int>(line.size()), line.data());
      (void)std::fflush(file_);
    });
  }

 private:
  std::FILE* file_;
  std::atomic<int> count_{0};
};

// Nanoseconds for each of `count` turns, which the threads share.
template <typename Turn>
double time_turns(int threads, int count, const Turn& turn) {
  const auto start = std::chrono::steady_clock::now();
  {
    std::vector<std::jthread> running;
    running.reserve(static_cast<std::size_t>(threads));
    for (int thread = 0; thread < threads; ++thread) {
      running.emplace_back([&] {
        for (int number = count / threads; number > 0; --number) turn(number);
      });
    }
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / count;
}

void compare(std::string_view work, int threads, double target, const std::function<double()>& baseline,
             const std::function<double()>& ours) {
  std::vector<double> theirs_ns;
  std::vector<double> ours_ns;
  for (int run = 0; run < kRuns; ++run) {
    theirs_ns.push_back(baseline());
    ours_ns.push_back(ours());
  }
  std::ranges::sort(theirs_ns);
  std::ranges::sort(ours_ns);
  fmt::print("| {} | {} | {:.1f} ns | {:.1f} ns | {:.2f}x | {}x |\n", work, threads, theirs_ns[kRuns / 2],
             ours_ns[kRuns / 2], theirs_ns[kRuns / 2] / ours_ns[kRuns / 2], target);
}

void* handle(int number) {
  return reinterpret_cast<void*>(0x7f12'0000 + 8 * std::uintptr_t{static_cast<unsigned>(number)});
}

void compare_logs(int lines, int threads, double target) {
  const std::string path = std::filesystem::temp_directory_path() / fmt::format("log_bench.{}", getpid());
  std::string stack;
  for (int line = 0; line < lines; ++line) {
    stack +=
        fmt::format("   at Shop.Views.CartPage.Refresh{}(Int32 item) in /src/CartPage.cs:line 39\n", line);
  }
  const auto finish = [&](double nanoseconds) {
    if (std::filesystem::file_size(path) < kEvents * (stack.size() + 90))
      throw std::runtime_error("events were lost");
    std::filesystem::remove(path);
    return nanoseconds;
  };
  const auto baseline = [&] {
    BaselineLog log(path);
    return finish(time_turns(threads, kEvents,
                             [&](int number) { log.created(handle(0), handle(number), "main", stack); }));
  };
  const auto ours = [&] {
    configure_log(parse_log_options("gref=" + path));
    const double nanoseconds = time_turns(threads, kEvents, [&](int number) {
      log_created(Strength::kGlobal, counters.add({.global = 1}), reference_to(handle(0), 'L'),
                  reference_to(handle(number), 'G'), {.thread_name = "main", .thread_id = 1, .stack = stack});
    });
    configure_log({});
    return finish(nanoseconds);
  };
  compare(fmt::format("an event with a {}-line stack", lines), threads, target, baseline, ours);
}

void compare_counters(int threads) {
  alignas(64) static std::atomic<int> bare;
  compare(
      "counting alone, against a bare atomic add", threads, 1,
      [&] { return time_turns(threads, kCounts, [](int) { ++bare; }); },
      [&] { return time_turns(threads, kCounts, [](int) { counters.add({.global = 1}); }); });
}

}  // namespace

int main() try {
  fmt::print("| work | threads | baseline | heapbridge | ratio | target |\n|---|---|---|---|---|---|\n");
  for (const int threads : {1, 2}) compare_logs(1, threads, 5);
  for (const int threads : {1, 2}) compare_logs(10, threads, 15);
  for (const int threads : {1, 2}) compare_counters(threads);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  (void)std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
