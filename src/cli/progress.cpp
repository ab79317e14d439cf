#include "cli/progress.h"

#include <algorithm>
#include <string>

#include "cli/terminal.h"

namespace heapbridge::cli {

using namespace std::chrono_literals;

Progress::Progress(std::uint64_t total)
    : total_(total),
      on_terminal_(open_screen(stderr).width > 0),
      next_draw_(std::chrono::steady_clock::now() + 250ms) {}

Progress::~Progress() {
  if (is_shown_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance(std::size_t bytes) {
  done_ += bytes;
  if (!on_terminal_ || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + 100ms;
  is_shown_ = true;
  if (total_ == 0) {
    std::fprintf(stderr, "\rReading: %.1f MB", static_cast<double>(done_) / 1e6);
    return;
  }
  const auto percent = static_cast<int>(std::min<std::uint64_t>(done_ * 100 / total_, 100));
  std::fprintf(stderr, "\rReading [%-25s] %3d%%",
               std::string(static_cast<std::size_t>(percent / 4), '#').c_str(), percent);
}

}  // namespace heapbridge::cli
