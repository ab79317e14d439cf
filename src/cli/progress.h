#pragma once

#include <chrono>
#include <cstdint>

#include "analyzer/input/file.h"

namespace heapbridge::cli {

// A bar on standard error, if that is a terminal and the reading is slow enough to notice.
class Progress {
 public:
  // `total` is in bytes, or 0 if it is not known.
  explicit Progress(std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::size_t bytes);

 private:
  std::uint64_t total_;
  std::uint64_t done_ = 0;
  bool on_terminal_;
  bool is_shown_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace heapbridge::cli
