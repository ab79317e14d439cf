// Times libraries with .NET for Android's ABI against the baseline, from `started` to `finished` less the
// time inside Runtime.gc().
//
// Usage: android_bench [--warm] [LIBRARY...], where --warm leaves out the rows that need fresh JVMs.
#include <fmt/format.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <string>
#include <thread>
#include <vector>

#include "bridge_library.h"
#include "fixture.h"
#include "java_vm.h"
#include "posted_round.h"

namespace heapbridge::bench {
namespace {

constexpr int kSamples = 15;
constexpr int kSmallSamples = 101;
constexpr int kColdSamples = 9;

// Microseconds.
struct Times {
  double round = 0;
  double after = 0;  // What the library's thread does once it has called `finished`.
};

double inside_gc = 0;

driver::Jvm start_timed_jvm() {
  const char* java_home = std::getenv("JAVA_HOME");
  verify(java_home != nullptr, "JAVA_HOME is set");
  std::vector<std::string> arguments(kJvmArguments.begin(), kJvmArguments.end());
  arguments.emplace_back("-Djava.class.path=" HEAPBRIDGE_JAR ":" ANDROID_STUBS_JAR ":" HEAPBRIDGE_BENCH_JAR);
  const driver::Jvm jvm = driver::start_jvm(java_home, arguments);
  driver::replace_runtime_gc(jvm.env, [] {
    const Clock::time_point start = Clock::now();
    driver::collect_java();
    inside_gc += microseconds_since(start);
  });
  return jvm;
}

double read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

Times time_round(JNIEnv* env, const driver::BridgeLibrary& library, const Shape& shape) {
  const PostedRound round(env, shape);
  Times times;
  Clock::time_point start;
  clockid_t thread_clock{};
  double at_finish = 0;
  inside_gc = 0;
  library.run(round.get(), {.started = [&] { start = Clock::now(); },
                            .finished =
                                [&] {
                                  times.round = microseconds_since(start) - inside_gc;
                                  pthread_getcpuclockid(pthread_self(), &thread_clock);
                                  at_finish = read_clock(thread_clock);
                                }});
  for (double before = -1; times.after != before;) {  // Until the thread is idle.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    before = std::exchange(times.after, read_clock(thread_clock) - at_finish);
  }
  round.verify_verdicts();
  return times;
}

// Per library, of which the first is the baseline.
using Samples = std::vector<std::vector<Times>>;

void print_row(const std::string& name, const Samples& samples, double target) {
  const auto round = [](const Times& times) { return times.round; };
  const auto whole = [](const Times& times) { return times.round + times.after; };
  fmt::print("| {} | {:.0f} |", name, median(samples[0], round));
  for (std::size_t i = 1; i < samples.size(); ++i) {
    fmt::print(" {:.0f} | {:.2f}x | {:.2f}x |", median(samples[i], round),
               median(samples[0], round) / median(samples[i], round),
               median(samples[0], whole) / median(samples[i], whole));
  }
  fmt::print(" {}x |\n", target);
  (void)std::fflush(stdout);
}

void measure_cold(const std::vector<std::string>& paths, const Shape& shape, int rounds) {
  Samples samples(paths.size());
  for (int sample = 0; sample < kColdSamples; ++sample) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      samples[i].push_back(in_fresh_process([&] {
        const driver::Jvm jvm = start_timed_jvm();
        const driver::BridgeLibrary library(paths[i], jvm.vm, "");
        Times total;
        for (int round = 0; round < rounds; ++round) {
          const Times times = time_round(jvm.env, library, shape);
          total = {.round = total.round + times.round, .after = total.after + times.after};
        }
        return total;
      }));
    }
  }
  const std::string when = rounds == 1 ? "first round" : fmt::format("first {} rounds", rounds);
  print_row(fmt::format("{}; a JVM's {}", shape.name, when), samples, 1);
}

Samples measure_warm(JNIEnv* env, const std::vector<driver::BridgeLibrary>& libraries, const Shape& shape,
                     int count) {
  Samples samples(libraries.size());
  for (int sample = 0; sample < count; ++sample) {
    for (std::size_t i = 0; i < libraries.size(); ++i)
      samples[i].push_back(time_round(env, libraries[i], shape));
  }
  return samples;
}

void run(std::vector<std::string> paths) {
  const bool is_warm_only = std::erase(paths, "--warm") != 0;
  if (paths.empty()) paths.emplace_back(HEAPBRIDGE_ANDROID_LIBRARY);
  std::string titles = "| shape | baseline (µs) |";
  std::string rule = "|---|--:|";
  for (const std::string& path : paths) {
    titles +=
        fmt::format(" {} (µs) | ratio | with work after `finished` |", path.substr(path.rfind('/') + 1));
    rule += "--:|--:|--:|";
  }
  fmt::print("{} target |\n{}--:|\n", titles, rule);
  (void)std::fflush(stdout);
  paths.insert(paths.begin(), BASELINE_LIBRARY);

  const std::vector<Shape> shapes = android_shapes();
  if (!is_warm_only) {
    measure_cold(paths, shapes.front(), 12);
    for (const Shape& shape : shapes) measure_cold(paths, shape, 1);
  }

  const driver::Jvm jvm = start_timed_jvm();
  std::vector<driver::BridgeLibrary> libraries;
  libraries.reserve(paths.size());
  for (const std::string& path : paths) libraries.emplace_back(path, jvm.vm, "");
  for (const Shape& shape : shapes) measure_warm(jvm.env, libraries, shape, 3);
  for (const Shape& shape : shapes) {
    const int count = shape.peer_count() < 1000 ? kSmallSamples : kSamples;
    print_row(shape.name, measure_warm(jvm.env, libraries, shape, count), shape.android_target);
  }
}

}  // namespace
}  // namespace heapbridge::bench

int main(int argc, char** argv) {
  try {
    heapbridge::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    (void)std::fprintf(stderr, "android_bench: %s\n", error.what());
    return 1;
  }
}
