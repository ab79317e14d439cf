// Lays text out for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapbridge::analyzer {

struct Screen {
  bool colour = false;
  std::size_t width = 0;  // 0 for a file or a pipe, where lines are left whole.
};

enum class Ink { kPlain, kBold, kDim, kRed, kYellow, kGreen, kCyan };

class Page {
 public:
  using Row = std::vector<std::string>;

  explicit Page(Screen screen) : screen_(screen) {}

  // One line, however long: a command or a path must stay whole to be copied.
  void line(std::string_view text, std::size_t indent = 0, Ink ink = Ink::kPlain);
  void prose(std::string_view text, std::size_t indent = 0, Ink ink = Ink::kPlain);
  void gap();
  void heading(std::string_view text);
  // `alignment` has an l or an r for each column.
  void table(const std::vector<Row>& rows, std::string_view alignment, std::size_t indent,
             Ink first_row = Ink::kDim);

  const std::string& text() const { return text_; }

 private:
  Screen screen_;
  std::string text_;
};

}  // namespace heapbridge::analyzer
