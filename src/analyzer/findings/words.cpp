#include "analyzer/findings/words.h"

namespace heapbridge::analyzer {
namespace {

// Double quotes work in every shell, but leave some characters live.
std::string quoted_for_shell(const std::string& name) {
  if (name == "standard input") return "FILE";
  std::string path = name.starts_with('-') ? "./" + name : name;
  if (path.find_first_of(" \"'`$!&|;<>()[]{}*?#~^%\\") == kNowhere) return path;
  if (path.find_first_of("\"`$!") == kNowhere && !path.ends_with('\\')) return compose("\"{}\"", path);
  std::string escaped;
  for (const char c : path) escaped += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return compose("'{}'", escaped);
}

}  // namespace

std::string grouped(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3;) digits.insert(end -= 3, 1, ',');
  return digits;
}

std::string signed_number(std::int64_t number) {
  return compose("{}{}", number > 0 ? "+" : "", grouped(number));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return compose("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string percent(std::uint64_t part, std::uint64_t whole) {
  const double share = whole == 0 ? 0 : 100.0 * static_cast<double>(part) / static_cast<double>(whole);
  const bool near_end = (share > 0 && share < 1) || (share > 99 && share < 100);
  return compose("{:.{}f}%", share, near_end ? 1 : 0);
}

std::string hex(std::uint64_t number) {
  return compose("0x{:x}", number);
}

std::string duration_text(Time duration) {
  const double milliseconds = static_cast<double>(duration) / 1000;
  if (milliseconds < 999.5) return compose("{:.3g} ms", milliseconds);
  if (duration < 120 * kSecond) return compose("{:.1f} s", milliseconds / 1000);
  return compose("{} min {} s", duration / kSecond / 60, duration / kSecond % 60);
}

std::string_view table_name(Table table) {
  return table == Table::kGlobal ? "global" : table == Table::kWeak ? "weak" : "local";
}

std::string place(const Ledger& ledger, const Position& position) {
  std::string text = compose("line {}", position.line);
  if (ledger.input_names().size() > 1) text += compose(" of {}", ledger.input_names()[position.input]);
  if (position.time != kNoTime) text += compose(" ({})", format_time_of_day(position.time));
  return text;
}

std::string command_line(const Ledger& ledger, std::string_view command, std::string_view arguments) {
  std::string line = compose("heapbridge {}", command);
  for (const std::string& name : ledger.input_names()) line += compose(" {}", quoted_for_shell(name));
  if (const auto pid = ledger.pid()) line += compose(" --pid {}", *pid);
  return arguments.empty() ? line : compose("{} {}", line, arguments);
}

}  // namespace heapbridge::analyzer
