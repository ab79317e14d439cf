// Knows a process's lines again when adb reconnects, and prints the device's buffer once more.
#pragma once

#include <cstdint>
#include <utility>

#include "analyzer/parse/time.h"

namespace heapbridge::analyzer {

class Replay {
 public:
  // Takes each entry's time, and how often logcat has begun so far.
  bool repeats(Time time, std::uint32_t connection) {
    if (std::exchange(connection_, connection) != connection)
      to_skip_ = time >= first_ && time < last_ ? at_last_ : 0;
    if (to_skip_ > 0 && time <= last_) {
      if (time == last_) --to_skip_;
      return true;
    }
    to_skip_ = 0;
    if (first_ == kNoTime) first_ = time;
    at_last_ = std::exchange(last_, time) == time ? at_last_ + 1 : 1;
    return false;
  }

 private:
  Time first_ = kNoTime;
  Time last_ = kNoTime;
  std::uint32_t at_last_ = 0;  // How many entries had that time.
  std::uint32_t to_skip_ = 0;  // Of those, in this connection.
  std::uint32_t connection_ = 0;
};

}  // namespace heapbridge::analyzer
