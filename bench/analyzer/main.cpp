// Times each command against `grep -c grefc`, on logs of four shapes. Usage: analyzer_bench [MEGABYTES
// [RUNS]]
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "scripted_app.h"

namespace {

using namespace heapbridge::analyzer::testing;
using Command = std::vector<std::string>;

struct Shape {
  const char* name;
  std::string (*wrap)(const LogLine&);
};

constexpr Shape kShapes[] = {
    {"`grefs.txt`", [](const LogLine& line) { return line.message + '\n'; }},
    {"logcat with stacks", [](const LogLine& line) { return line.threadtime(); }},
    {"logcat, events only", [](const LogLine& line) { return line.is_event() ? line.threadtime() : ""; }},
    {"bare events only", [](const LogLine& line) { return line.is_event() ? line.message + '\n' : ""; }},
};

// Churn from 2,000 lines of code, rounds of 500 peers, and a leak that stops at 40,000.
void write_log(const std::string& path, const Shape& shape, std::size_t bytes) {
  std::ofstream file(path, std::ios::binary);
  ScriptedApp app;
  app.make("Shop.Traced", "Shop.App.Start", 1);  // As 0x1012.
  std::vector<Peer> held = app.make_many(100, "Shop.Listener", "Shop.Cart.Open", 17);
  for (int line = 0; static_cast<std::size_t>(file.tellp()) < bytes; app.lines.clear()) {
    if (app.live() < 40'000) app.make_many(60, "Shop.Row", "Shop.Feed.Bind", 42);
    std::vector<Peer> garbage;
    for (int i = 0; i < 1200; ++i) {
      line = (line + 7) % 2000;
      garbage.push_back(app.make("Shop.Widget" + std::to_string(line % 50), "Shop.Page.Build", line + 1));
      if (i % 3 == 0) continue;
      app.dispose(garbage.back());
      garbage.pop_back();
    }
    app.round(held, garbage);
    if (!(file << app.text(shape.wrap))) throw std::runtime_error("cannot write " + path);
  }
}

// Returns the seconds that it took. Its output goes to a file: grep stops at the first match for /dev/null.
double run(Command command, const std::string& output, long& peak_kilobytes) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  rusage usage{};
  if (status != 0 || wait4(child, &status, 0, &usage) != child || status != 0)
    throw std::runtime_error(command[0] + ' ' + command[1] + " failed");
  peak_kilobytes = std::max(peak_kilobytes, usage.ru_maxrss);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void measure(const std::string& log, const std::string& output, int runs) {
  const std::vector<Command> commands{{"grep", "-c", "grefc", log},
                                      {HEAPBRIDGE_COMMAND, "summary", log},
                                      {HEAPBRIDGE_COMMAND, "leaks", log},
                                      {HEAPBRIDGE_COMMAND, "trace", log, "0x1012"},
                                      {HEAPBRIDGE_COMMAND, "rounds", log},
                                      {HEAPBRIDGE_COMMAND, "check", log},
                                      {HEAPBRIDGE_COMMAND, "report", log, "-o", "-"},
                                      {HEAPBRIDGE_COMMAND, "watch", log}};
  std::vector<double> best(commands.size(), 1e9);
  long peak_kilobytes = 0;
  for (int i = 0; i < runs; ++i) {
    for (std::size_t each = 0; each < commands.size(); ++each)
      best[each] = std::min(best[each], run(commands[each], output, peak_kilobytes));
  }
  std::printf(" %.2f s |", best[0]);
  for (std::size_t each = 1; each < best.size(); ++each) std::printf(" %.1fx |", best[each] / best[0]);
  std::printf(" %ld MB |\n", peak_kilobytes / 1024);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string log =
      std::filesystem::temp_directory_path() / ("heapbridge-bench-" + std::to_string(getpid()));
  const std::string output = log + ".out";
  const std::size_t megabytes = argc > 1 ? std::stoul(argv[1]) : 1000;
  std::printf(
      "| %zu MB of | `grep -c` | summary | leaks | trace | rounds | check | report | watch | peak memory "
      "|\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
      megabytes);
  for (const Shape& shape : kShapes) {
    write_log(log, shape, megabytes * 1'000'000);
    std::printf("| %s |", shape.name);
    measure(log, output, argc > 2 ? std::stoi(argv[2]) : 2);
    std::fflush(stdout);
  }
  std::filesystem::remove(log);
  std::filesystem::remove(output);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "analyzer_bench: %s\n", error.what());
  return 1;
}
