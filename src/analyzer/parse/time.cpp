#include "analyzer/parse/time.h"

#include <chrono>
#include <cstdio>

namespace heapbridge::analyzer {
namespace {

namespace chrono = std::chrono;

constexpr int kUnknownYear = 1972;  // A leap year, so that every date exists.
constexpr int kFirstRealYear = 1990;
constexpr Time kFirstDated = 730 * kDay;

Time midnight(chrono::year_month_day date) {
  return chrono::sys_days(date).time_since_epoch().count() * kDay;
}
chrono::year_month_day date_of(Time time) {
  return chrono::sys_days(chrono::days(time / kDay));
}
bool has_year(Time time) {
  return static_cast<int>(date_of(time).year()) >= kFirstRealYear;
}

// `number` is the first field, already read.
bool read_date(Scanner& text, unsigned number, Time& time) {
  unsigned year = kUnknownYear;
  unsigned month = number;
  unsigned day = 0;
  if (number >= kFirstRealYear && number < 10'000) {
    year = number;
    if (!text.decimal(month) || !text.skip('-')) return false;
  }
  if (!text.decimal(day) || month > 12 || day > 31 || !(text.skip(' ') || text.skip('T'))) return false;
  const auto date = chrono::year(static_cast<int>(year)) / chrono::month(month) / chrono::day(day);
  if (!date.ok()) return false;
  time = midnight(date);
  return true;
}

// `hour` and its colon are already read.
bool read_clock(Scanner& text, unsigned hour, Time& time) {
  unsigned minute = 0;
  unsigned second = 0;
  if (!text.decimal(minute) || (text.skip(':') && !text.decimal(second))) return false;
  if (hour > 23 || minute > 59 || second > 61) return false;
  time += (Time{hour} * 3600 + Time{minute} * 60 + second) * kSecond;
  return true;
}

}  // namespace

bool TimeParser::read_afresh(Scanner& text, Time& time) {
  Scanner rest = text;
  unsigned number = 0;
  Time second = 0;
  if (!rest.decimal(number)) return false;
  if (rest.skip('-') && !(read_date(rest, number, second) && rest.decimal(number) && rest.peek() == ':'))
    return false;
  if (rest.skip(':')) {
    if (!read_clock(rest, number, second)) return false;
  } else if (rest.peek() == '.' && is_digit(rest.peek(1))) {
    second = number * kSecond;
  } else {
    return false;
  }

  if (second >= kFirstDated && !has_year(second)) {
    constexpr Time kYear = 366 * kDay;
    if (second_ - (second + years_passed_) > kYear - 7 * kDay && years_passed_ == 0) years_passed_ = kYear;
    second += years_passed_;
  }
  second_ = time = second;
  second_text_.clear();
  if (is_digit(rest.peek(1)) && (rest.skip('.') || rest.skip(',') || rest.skip(':'))) {
    second_text_ = text.rest().substr(0, text.size() - rest.size());
    time += rest.millionths();
  }
  text = rest;
  return true;
}

Time resolve_time(Time typed, Time start) {
  if (start < kFirstDated) return typed < kFirstDated ? typed : typed % kDay;
  if (typed < kDay) {
    const Time same_day = start - start % kDay + typed;
    return start - same_day > kDay / 2 ? same_day + kDay : same_day;
  }
  if (has_year(typed) && has_year(start)) return typed;
  const chrono::year_month_day date = date_of(typed);
  return midnight(date_of(start).year() / date.month() / date.day()) + typed % kDay;
}

std::string format_time_of_day(Time time) {
  const auto millisecond = static_cast<int>((time < kFirstDated ? time : time % kDay) / 1000 % 1000);
  const auto second = static_cast<int>((time < kFirstDated ? time : time % kDay) / kSecond);
  std::array<char, 48> text{};
  std::snprintf(text.data(), text.size(), "%02d:%02d:%02d.%03d", second / 3600, second / 60 % 60, second % 60,
                millisecond);
  return text.data();
}

std::string format_time(Time time) {
  if (time < kFirstDated) return format_time_of_day(time);
  const chrono::year_month_day date = date_of(time);
  std::array<char, 48> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02u ", static_cast<int>(date.year()),
                static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return (has_year(time) ? text.data() : text.data() + 5) + format_time_of_day(time);
}

}  // namespace heapbridge::analyzer
