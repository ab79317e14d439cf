// The process's reference log: which topics are on, and where their text goes. records.h writes the text.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "refs/options.h"

namespace heapbridge::refs {

enum class Topic : std::uint8_t { kGlobals = 1, kLocals = 2, kSpew = 4 };

// As Android numbers them.
enum class Priority : std::uint8_t { kDebug = 3, kInfo = 4, kWarning = 5 };

// A host's console, such as logcat. It gets one line at a time, with no newline, on one thread at a time,
// and must not call back into heapbridge.
struct Console {
  void (*write)(void* context, int priority, const char* tag, const char* line) = nullptr;
  void* context = nullptr;
};

// Closes the last log and starts a new one, while no other thread is logging. With no console, the console
// is stderr. An unknown item or a file that cannot be written gets a warning, and the rest still applies.
void configure_log(const LogOptions& options, Console console = {});

namespace detail {
inline constinit std::atomic<std::uint8_t> enabled_topics{0};
}  // namespace detail

// All that logging costs while it is off.
inline bool is_on(Topic topic) {
  return (detail::enabled_topics.load(std::memory_order_relaxed) & static_cast<std::uint8_t>(topic)) != 0;
}
inline bool logs_peers() {
  return is_on(Topic::kGlobals) || is_on(Topic::kSpew);
}

// Writes one record in one piece, if its topic is on. Each part is whole lines, or empty. The console gets
// `details` only if it is verbose.
void write_record(Topic topic, std::string_view event, std::string_view details = {}) noexcept;

// Goes to the console whatever is on, and into the log. `message` is one line, with no newline.
void warn(std::string_view message) noexcept;

}  // namespace heapbridge::refs
