// How the program's own text gets into a log line without becoming a line, or a field, of its own.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace heapbridge::refs {

enum class Field : std::uint8_t {
  kText,
  kThreadName,  // Ends at a quote.
  kTypeName,    // Ends at a space.
};

// Formats as its text, with each byte that could end the line or the field, or start a record, as \xNN.
struct Escaped {
  std::string_view text;
  Field field;
};

// How many leading bytes need no escape.
std::size_t plain_prefix(std::string_view text, Field field) noexcept;

// Whether every line is a frame with no control character, and ends in a newline or at the end of the text.
bool is_plain_stack(std::string_view stack) noexcept;
// The stack, with its other lines made into such frames.
std::string as_frames(std::string_view stack);

// ISO 8601, in UTC, to the microsecond.
std::string format_time(std::chrono::system_clock::time_point time);

template <typename Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    visit(line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
}

// Logging never fails its caller. A record that there is no memory to format is lost.
template <typename Body>
void write_or_drop(const Body& body) noexcept {
  try {
    body();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace heapbridge::refs

template <>
struct fmt::formatter<heapbridge::refs::Escaped> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }

  template <typename Context>
  auto format(heapbridge::refs::Escaped escaped, Context& context) const {
    typename Context::iterator out = context.out();
    for (std::string_view rest = escaped.text;;) {
      const std::size_t plain = plain_prefix(rest, escaped.field);
      out = std::copy_n(rest.begin(), plain, out);
      if (plain == rest.size()) return out;
      out = fmt::format_to(out, "\\x{:02x}", static_cast<unsigned char>(rest[plain]));
      rest.remove_prefix(plain + 1);
    }
  }
};
