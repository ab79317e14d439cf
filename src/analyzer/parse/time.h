// Times as logs print them. No zone is applied: what is read is what is shown.
#pragma once

#include <cstdint>
#include <string>

#include "analyzer/parse/scanner.h"

namespace heapbridge::analyzer {

// Microseconds. A time with no date counts from midnight or from boot, and one with no year is put in 1972.
using Time = std::int64_t;

inline constexpr Time kNoTime = -1;
inline constexpr Time kSecond = 1'000'000;
inline constexpr Time kDay = 86'400 * kSecond;

class TimeParser {
 public:
  // Reads [[YYYY-]MM-DD ]HH:MM[:SS[.fff]], or seconds with a fraction.
  bool read(Scanner& text, Time& time) {
    if (second_text_.empty() || !text.rest().starts_with(second_text_)) return read_afresh(text, time);
    text.take(second_text_.size());
    time = second_ + text.millionths();
    return true;
  }

 private:
  bool read_afresh(Scanner& text, Time& time);

  std::string second_text_;  // Of the last time read, up to its fraction.
  Time second_ = 0;
  Time years_passed_ = 0;
};

// The moment that a user means by `typed`, which may lack a year or a date, in a log that starts at `start`.
Time resolve_time(Time typed, Time start);

std::string format_time(Time time);
std::string format_time_of_day(Time time);

}  // namespace heapbridge::analyzer
