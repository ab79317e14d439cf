#pragma once

#include <jni.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <vector>

#include "shapes.h"

namespace heapbridge::bench {

using Clock = std::chrono::steady_clock;

inline double microseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

// Ends the program with `what` unless `condition` holds: a wrong round's time means nothing.
void verify(bool condition, const char* what);

inline constexpr std::array kJvmArguments{"-Xms512m", "-Xmx512m", "-XX:+UseG1GC",
                                          "-XX:-ExplicitGCInvokesConcurrent"};

template <typename Sample, typename Figure>
double median(const std::vector<Sample>& samples, const Figure& figure) {
  std::vector<double> values(samples.size());
  std::ranges::transform(samples, values.begin(), figure);
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Returns what `measure` returns in a process of its own, where it can start a JVM that has run nothing yet.
template <typename Measure>
auto in_fresh_process(const Measure& measure) {
  std::array<int, 2> ends{};
  verify(pipe(ends.data()) == 0, "a pipe was made");
  decltype(measure()) result{};
  const pid_t child = fork();
  if (child == 0) {
    result = measure();
    _exit(write(ends[1], &result, sizeof result) == sizeof result ? 0 : 1);
  }
  close(ends[1]);
  verify(read(ends[0], &result, sizeof result) == sizeof result, "the child process reported");
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return result;
}

// Makes a fresh Java object for each of the shape's peers and passes it to `adopt`. Returns a local
// reference to an array by which Java holds one peer of each surviving component.
jobjectArray make_objects(JNIEnv* env, const Shape& shape, jclass type,
                          const std::function<void(jobject)>& adopt);

}  // namespace heapbridge::bench
