#include "analyzer/views/page.h"

#include <algorithm>

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxProseWidth = 110;

std::size_t characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

}  // namespace

void Page::line(std::string_view text, std::size_t indent, Ink ink) {
  constexpr std::string_view kCodes[] = {"",           "\x1b[1m",    "\x1b[2m", "\x1b[1;31m",
                                         "\x1b[1;33m", "\x1b[1;32m", "\x1b[36m"};
  const bool inked = screen_.colour && ink != Ink::kPlain;
  text_.append(indent, ' ');
  if (inked) text_ += kCodes[static_cast<std::size_t>(ink)];
  text_ += text;
  text_ += inked ? "\x1b[0m\n" : "\n";
}

void Page::prose(std::string_view text, std::size_t indent, Ink ink) {
  const std::size_t width = std::clamp(screen_.width, indent + 40, kMaxProseWidth) - indent - 1;
  while (screen_.width != 0 && text.size() > width) {
    std::size_t space = text.rfind(' ', width);
    if (space == std::string_view::npos) space = text.find(' ');
    if (space == std::string_view::npos) break;
    line(text.substr(0, space), indent, ink);
    text.remove_prefix(space + 1);
  }
  line(text, indent, ink);
}

void Page::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n")) text_ += '\n';
}

void Page::heading(std::string_view text) {
  gap();
  prose(text, 0, Ink::kBold);
}

void Page::table(const std::vector<Row>& rows, std::string_view alignment, std::size_t indent,
                 Ink first_row) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], characters(row[column]));
  }
  for (const Row& row : rows) {
    std::string text;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (widths[column] == 0) continue;
      const std::size_t padding = widths[column] - characters(row[column]);
      const bool right = alignment[column] == 'r';
      text.append(right ? padding : 0, ' ').append(row[column]).append((right ? 0 : padding) + 2, ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    line(text, indent, &row == rows.data() ? first_row : Ink::kPlain);
  }
}

}  // namespace heapbridge::analyzer
