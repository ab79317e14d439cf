#include "refs/text.h"

#include <array>
#include <ctime>
#include <iterator>

namespace heapbridge::refs {
namespace {

bool is_control(char byte) {
  return static_cast<unsigned char>(byte) < ' ';
}

bool is_event_mark(std::string_view text) {
  return (text[0] == '+' || text[0] == '-') && text[2] == text[0];
}

bool is_frame(std::string_view line) {
  return line.starts_with("   at ") || line.starts_with("  at ");
}

// In blocks that a byte can count, which lets the compiler do sixteen at a time.
std::size_t count_controls(std::string_view text) {
  constexpr std::size_t kBlock = 240;
  std::size_t total = 0;
  for (std::size_t first = 0; first < text.size(); first += kBlock) {
    std::uint8_t count = 0;
    for (const char byte : text.substr(first, kBlock))
      count = static_cast<std::uint8_t>(count + is_control(byte));
    total += count;
  }
  return total;
}

}  // namespace

std::size_t plain_prefix(std::string_view text, Field field) noexcept {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (is_control(byte)) return at;
    if (field == Field::kTypeName && (byte == '\\' || byte == ' ')) return at;
    if (field == Field::kThreadName && (byte == '\\' || byte == '\'')) return at;
    // Readers look for "+g+ " and its like anywhere in a line, because dotnet/android glues records together.
    if (byte == ' ' && at >= 3 && is_event_mark(text.substr(at - 3, 3))) return at;
  }
  return text.size();
}

bool is_plain_stack(std::string_view stack) noexcept {
  if (stack.empty()) return true;
  std::size_t lines = 0;
  bool all_frames = true;
  for_each_line(stack, [&](std::string_view line) {
    ++lines;
    all_frames = all_frames && is_frame(line);
  });
  return all_frames && count_controls(stack) == lines - (stack.ends_with('\n') ? 0 : 1);
}

std::string as_frames(std::string_view stack) {
  std::string frames;
  for_each_line(stack, [&](std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.empty()) return;
    fmt::format_to(std::back_inserter(frames), "{}{}\n", is_frame(line) ? "" : "   at ",
                   Escaped{line, Field::kText});
  });
  return frames;
}

std::string format_time(std::chrono::system_clock::time_point time) {
  const auto whole = std::chrono::floor<std::chrono::seconds>(time);
  const std::time_t seconds = std::chrono::system_clock::to_time_t(whole);
  std::tm fields{};
  (void)gmtime_r(&seconds, &fields);
  std::array<char, 32> text{};
  (void)std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S", &fields);
  return fmt::format("{}.{:06}Z", text.data(), (time - whole) / std::chrono::microseconds(1));
}

}  // namespace heapbridge::refs
