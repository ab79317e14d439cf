#include "refs/log.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>

#include "refs/log_file.h"
#include "refs/text.h"

namespace heapbridge::refs {
namespace {

constexpr int kFormatVersion = 1;

struct Channel {
  const char* tag;
  std::shared_ptr<LogFile> file{};
  bool to_console = false;
  bool verbose = false;
};

struct Log {
  Channel globals{.tag = "monodroid-gref"};
  Channel locals{.tag = "monodroid-lref"};
  Channel spew{.tag = "monodroid-gc"};
  Console console;
  std::mutex console_mutex;
};

// Never destroyed, since threads go on logging while the process exits.
Log& the_log() {
  alignas(Log) static std::byte storage[sizeof(Log)];
  static Log& log = *new (storage) Log;
  return log;
}

// The caller holds the console's mutex.
void print(const Console& console, Priority priority, const char* tag, std::string_view lines) {
  if (console.write == nullptr) {
    if (!lines.empty()) (void)std::fwrite(lines.data(), 1, lines.size(), stderr);
    if (!lines.empty() && !lines.ends_with('\n')) (void)std::fputc('\n', stderr);
    return;
  }
  for_each_line(lines, [&](std::string_view line) {
    fmt::memory_buffer terminated;
    terminated.append(line);
    terminated.push_back('\0');
    console.write(console.context, static_cast<int>(priority), tag, terminated.data());
  });
}

// A short one allocates nothing, since it may be saying that memory ran out.
void print_warning(std::string_view message, LogFile* copy_to = nullptr) {
  fmt::memory_buffer line;
  fmt::format_to(fmt::appender(line), "heapbridge: {}\n", Escaped{message, Field::kText});
  {
    Log& log = the_log();
    const std::scoped_lock lock(log.console_mutex);
    print(log.console, Priority::kWarning, log.spew.tag, {line.data(), line.size()});
  }
  if (copy_to != nullptr) copy_to->append({line.data(), line.size()});
}

std::shared_ptr<LogFile> open_file(const std::string& path) {
  auto file = std::make_shared<LogFile>(path, [](std::string_view message) { print_warning(message); });
  file->append(fmt::format("heapbridge reference log, format {}, pid {}, started {}\n", kFormatVersion,
                           getpid(), format_time(std::chrono::system_clock::now())));
  return file;
}

void trim_files() {
  for (const Channel* channel : {&the_log().globals, &the_log().locals}) {
    if (channel->file) channel->file->trim();
  }
}

std::uint8_t bit_if(bool condition, Topic topic) {
  return condition ? static_cast<std::uint8_t>(topic) : std::uint8_t{0};
}

}  // namespace

void configure_log(const LogOptions& options, Console console) {
  static const int registered = std::atexit(trim_files);
  (void)registered;

  Log& log = the_log();
  detail::enabled_topics = 0;
  log.console = console;
  log.globals.file = log.locals.file = log.spew.file = nullptr;
  const auto open = [&](Channel& channel, const LogOptions::Channel& wanted) {
    channel.to_console = wanted.to_console || console.write != nullptr;
    channel.verbose = wanted.verbose;
    if (wanted.path.empty()) return;
    const bool is_shared = log.globals.file && log.globals.file->is_at(wanted.path);
    channel.file = is_shared ? log.globals.file : open_file(wanted.path);
  };
  open(log.globals, options.globals);
  open(log.locals, options.locals);
  log.spew.file = log.globals.file;
  log.spew.to_console = log.globals.to_console || !log.spew.file || log.spew.file->has_failed();
  detail::enabled_topics = bit_if(options.globals.enabled, Topic::kGlobals) |
                           bit_if(options.locals.enabled, Topic::kLocals) |
                           bit_if(options.spew, Topic::kSpew);

  for (const std::string& item : options.unknown_items) {
    warn(fmt::format(
        "ignoring the unknown log item '{}'. The items are gref and lref (each alone, or followed by "
        "=FILE, + or -), gc and all, joined by commas",
        item));
  }
}

void write_record(Topic topic, std::string_view event, std::string_view details) noexcept {
  if (!is_on(topic)) return;
  write_or_drop([&] {
    Log& log = the_log();
    const Channel& channel = topic == Topic::kGlobals  ? log.globals
                             : topic == Topic::kLocals ? log.locals
                                                       : log.spew;
    if (channel.file) channel.file->append(event, details);
    if (!channel.to_console) return;
    const std::scoped_lock lock(log.console_mutex);
    print(log.console, Priority::kInfo, channel.tag, event);
    if (channel.verbose) print(log.console, Priority::kDebug, channel.tag, details);
  });
}

void warn(std::string_view message) noexcept {
  write_or_drop([&] { print_warning(message, the_log().globals.file.get()); });
}

}  // namespace heapbridge::refs
