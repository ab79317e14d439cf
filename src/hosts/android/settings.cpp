#include "hosts/android/settings.h"

#include <fmt/format.h>

#include <climits>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "hosts/android/platform.h"
#include "refs/file_window.h"
#include "refs/log.h"
#include "refs/options.h"
#include "support/error.h"

namespace heapbridge::android {
namespace {

constexpr Property kLog{.name = "debug.mono.log", .variable = "HEAPBRIDGE_LOG"};
constexpr Property kSpew{.name = "debug.mono.gc", .variable = "HEAPBRIDGE_GC"};
constexpr Property kMaxGlobals{.name = "debug.mono.max_grefc", .variable = "HEAPBRIDGE_MAX_GREFC"};

constexpr int kArtTableSize = 51'200;

// N, Nk or Nm. A negative number means no limit, and so does one that no count could reach.
std::optional<int> parse_limit(const std::string& text) {
  char* end = nullptr;
  const long long number = std::strtoll(text.c_str(), &end, 10);
  const std::string_view unit = end;
  const int scale = unit.empty() ? 1 : unit == "k" ? 1'000 : unit == "m" ? 1'000'000 : 0;
  if (end == text.c_str() || scale == 0) return std::nullopt;
  return number < 0 || number > INT_MAX / scale ? INT_MAX : static_cast<int>(number) * scale;
}

void start_log(JavaVM* vm, const char* log_options) {
  refs::LogOptions options = refs::parse_log_options(
      fmt::format("{},{}", read_property(kLog), log_options == nullptr ? "" : log_options));
  options.spew |= !read_property(kSpew).empty();
  for (std::string* path : {&options.globals.path, &options.locals.path}) {
    if (!path->empty() && !path->starts_with('/')) path->insert(0, make_log_folder());
  }
  // The JVM is already running, so it would see the handler that guards a mapped file.
  const bool has_file = !options.globals.path.empty() || !options.locals.path.empty();
  if (has_file && watches_signal_handlers(vm)) refs::FileWindow::forbid();
  refs::configure_log(options, system_console());
}

void report_limit() {
  const std::string text = read_property(kMaxGlobals);
  if (text.empty()) return;
  if (parse_limit(text)) {
    refs::warn(fmt::format("Overriding max JNI Global Reference count to {}", max_global_references()));
  } else {
    refs::warn(fmt::format("ignoring the value '{}' of {}: give a whole number, alone or followed by k or m",
                           text, kMaxGlobals.name));
  }
}

}  // namespace

void apply_settings(JavaVM* vm, const char* log_options) {
  if (refs::logs_peers() || refs::is_on(refs::Topic::kLocals)) return;
  start_log(vm, log_options);
  report_limit();
}

int max_global_references() noexcept {
  static const int limit = [] {
    std::optional<int> wanted;
    (void)catch_errors([&] { wanted = parse_limit(read_property(kMaxGlobals)); });
    return wanted.value_or(kArtTableSize);
  }();
  return limit;
}

}  // namespace heapbridge::android
