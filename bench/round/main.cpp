// Times a round's overhead, all but the Java collection, against .NET for Android's algorithm.
#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <vector>

#include "baseline.h"
#include "contender.h"
#include "fixture.h"
#include "posted_round.h"

namespace heapbridge::bench {
namespace {

constexpr int kSamples = 21;
constexpr int kColdRounds = 12;

struct Samples {
  std::vector<double> baseline;
  std::vector<RoundTimes> ours;
};

void print_row(const std::string& name, const Samples& samples, double target) {
  const double baseline = median(samples.baseline, std::identity());
  const double round = median(samples.ours, [](const RoundTimes& times) { return times.round; });
  const double released =
      median(samples.ours, [](const RoundTimes& times) { return times.round + times.release; });
  const double whole =
      median(samples.ours, [](const RoundTimes& times) { return times.round + times.release + times.graph; });
  fmt::print("| {} | {:.0f} | {:.0f} | {:.1f}x | {:.1f}x | {:.1f}x | {}x |\n", name, baseline, round,
             baseline / round, baseline / released, baseline / whole, target);
}

JNIEnv* start_jvm() {
  const std::array class_path{HEAPBRIDGE_BENCH_JAR, ANDROID_STUBS_JAR};
  const heapbridge_jvm_options options{.java_home = nullptr,
                                       .class_path = class_path.data(),
                                       .class_path_count = class_path.size(),
                                       .arguments = kJvmArguments.data(),
                                       .argument_count = kJvmArguments.size()};
  JavaVM* vm = nullptr;
  JNIEnv* env = nullptr;
  if (heapbridge_jvm_start(&options, &vm) != HEAPBRIDGE_OK ||
      heapbridge_jvm_attach(vm, &env) != HEAPBRIDGE_OK) {
    throw std::runtime_error(heapbridge_last_error());
  }
  return env;
}

// The baseline on this thread, as the C API runs, and with method IDs from the peers' own class.
class Baseline {
 public:
  explicit Baseline(JNIEnv* env) : env_(env), algorithm_(env, "bench/BaselinePeer") {}

  // Runs a round on fresh peers, checks its verdicts, and returns its microseconds outside the Java
  // collection.
  double time_round(const Shape& shape) {
    const PostedRound round(env_, shape);
    Clock::time_point start = Clock::now();
    algorithm_.prepare(env_, *round.get());
    double overhead = microseconds_since(start);
    algorithm_.collect(env_);
    start = Clock::now();
    algorithm_.clean_up(env_, *round.get());
    overhead += microseconds_since(start);
    round.verify_verdicts();
    return overhead;
  }

 private:
  JNIEnv* env_;
  driver::Baseline algorithm_;
};

Samples measure_cold(const Shape& shape) {
  Samples samples;
  for (int sample = 0; sample < kSamples; ++sample) {
    samples.baseline.push_back(in_fresh_process([&] {
      Baseline baseline(start_jvm());
      double total = 0;
      for (int i = 0; i < kColdRounds; ++i) total += baseline.time_round(shape);
      return total;
    }));
    samples.ours.push_back(in_fresh_process([&] {
      Contender contender(start_jvm());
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
