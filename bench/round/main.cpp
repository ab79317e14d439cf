// Times a round's overhead, all but the Java collection, against .NET for Android's algorithm.
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <vector>

#include "baseline.h"
#include "contender.h"
#include "fixture.h"

namespace heapbridge::bench {
namespace {

constexpr int kSamples = 21;
constexpr int kColdRounds = 12;

struct Samples {
  std::vector<double> baseline;
  std::vector<RoundTimes> ours;
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void print_row(const std::string& name, const Samples& samples, double target) {
  const auto ours = [&](auto figure) {
    std::vector<double> values(samples.ours.size());
    std::ranges::transform(samples.ours, values.begin(), figure);
    return median(values);
  };
  const double baseline = median(samples.baseline);
  const double round = ours([](const RoundTimes& times) { return times.round; });
  const double released = ours([](const RoundTimes& times) { return times.round + times.release; });
  const double whole =
      ours([](const RoundTimes& times) { return times.round + times.release + times.graph; });
  fmt::print("| {} | {:.0f} | {:.0f} | {:.1f}x | {:.1f}x | {:.1f}x | {}x |\n", name, baseline, round,
             baseline / round, baseline / released, baseline / whole, target);
}

// Returns what `measure` returns in a process of its own, with a JVM that has run nothing yet.
template <typename Measure>
auto in_fresh_jvm(const Measure& measure) {
  std::array<int, 2> ends{};
  verify(pipe(ends.data()) == 0, "a pipe was made");
  decltype(measure(nullptr)) result{};
  const pid_t child = fork();
  if (child == 0) {
    result = measure(start_jvm());
    _exit(write(ends[1], &result, sizeof result) == sizeof result ? 0 : 1);
  }
  close(ends[1]);
  verify(read(ends[0], &result, sizeof result) == sizeof result, "the child process reported");
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return result;
}

Samples measure_cold(const Shape& shape) {
  Samples samples;
  for (int sample = 0; sample < kSamples; ++sample) {
    samples.baseline.push_back(in_fresh_jvm([&](JNIEnv* env) {
      Baseline baseline(env);
      double total = 0;
      for (int i = 0; i < kColdRounds; ++i) total += baseline.time_round(shape);
      return total;
    }));
    samples.ours.push_back(in_fresh_jvm([&](JNIEnv* env) {
      Contender contender(env);
      RoundTimes total{};
      for (int i = 0; i < kColdRounds; ++i) {
        const RoundTimes times = contender.time_round(shape);
        total = {total.round + times.round, total.release + times.release, total.graph + times.graph};
      }
      return total;
    }));
  }
  return samples;
}

Samples measure_warm(Baseline& baseline, Contender& contender, const Shape& shape, int count) {
  Samples samples;
  for (int sample = 0; sample < count; ++sample) {
    samples.baseline.push_back(baseline.time_round(shape));
    samples.ours.push_back(contender.time_round(shape));
  }
  return samples;
}

void run() {
  const std::vector<Shape> shapes = all_shapes();
  const Samples cold = measure_cold(shapes.front());

  fmt::print("| shape | baseline (µs) | round (µs) | ratio | with release | and graph work | target |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|\n");
  print_row(fmt::format("typical, first {} rounds of a JVM", kColdRounds), cold, shapes.front().target);

  JNIEnv* env = start_jvm();
  Baseline baseline(env);
  Contender contender(env);
  for (const Shape& shape : shapes) measure_warm(baseline, contender, shape, 3);
  for (const Shape& shape : shapes)
    print_row(shape.name, measure_warm(baseline, contender, shape, kSamples), shape.target);
}

}  // namespace
}  // namespace heapbridge::bench

int main() {
  try {
    heapbridge::bench::run();
    return 0;
  } catch (const std::exception& error) {
    (void)std::fprintf(stderr, "round_bench: %s\n", error.what());
    return 1;
  }
}
