// Reads fields from the front of a line. A method that fails takes nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <utility>

namespace heapbridge::analyzer {

inline constexpr std::size_t kNowhere = std::string_view::npos;

constexpr bool is_digit(char c) {
  return static_cast<unsigned char>(c - '0') < 10;
}
constexpr bool is_blank(char c) {
  return c == ' ' || c == '\t';
}
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != kNowhere;
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && (is_blank(text.back()) || text.back() == '\r')) text.remove_suffix(1);
  return text;
}

class Scanner {
 public:
  // No search looks further, so that a long line takes linear time.
  static constexpr std::size_t kMaxField = 4096;

  explicit Scanner(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  std::size_t size() const { return static_cast<std::size_t>(end_ - at_); }
  bool done() const { return at_ == end_; }
  std::string_view rest() const { return {at_, size()}; }
  std::string_view window() const { return {at_, std::min(size(), kMaxField)}; }
  char peek(std::size_t ahead = 0) const { return ahead < size() ? at_[ahead] : '\0'; }

  std::string_view take(std::size_t count) {
    const std::string_view taken(at_, std::min(count, size()));
    at_ += taken.size();
    return taken;
  }

  bool skip(char c) {
    if (done() || *at_ != c) return false;
    ++at_;
    return true;
  }

  template <std::size_t kSize>
  bool sees(const char (&literal)[kSize]) const {
    return size() >= kSize - 1 && std::memcmp(at_, literal, kSize - 1) == 0;
  }

  template <std::size_t kSize>
  bool skip(const char (&literal)[kSize]) {
    if (!sees(literal)) return false;
    at_ += kSize - 1;
    return true;
  }

  void skip_blanks() {
    while (!done() && is_blank(*at_)) ++at_;
  }

  // Takes the text before `end`, and `end` too.
  bool until(std::string_view end, std::string_view& field) {
    const std::size_t found = window().find(end);
    if (found == kNowhere) return false;
    field = {at_, found};
    at_ += found + end.size();
    return true;
  }

  bool skip_past(std::string_view end) {
    std::string_view ignored;
    return until(end, ignored);
  }

  std::string_view word() {
    const char* start = at_;
    while (!done() && !is_blank(*at_)) ++at_;
    return {start, static_cast<std::size_t>(at_ - start)};
  }

  // A number that is too large wraps around.
  template <typename Number>
  bool decimal(Number& number) {
    const char* at = at_;
    std::uint64_t value = 0;
    for (; at != end_ && is_digit(*at); ++at) value = value * 10 + static_cast<unsigned>(*at - '0');
    return finish(at, value, number);
  }

  bool signed_decimal(std::int32_t& number) {
    const bool negative = peek() == '-' && is_digit(peek(1)) && skip('-');
    std::uint32_t size = 0;
    if (!decimal(size)) return false;
    number = static_cast<std::int32_t>(negative ? 0 - size : size);
    return true;
  }

  // In lower case only: a record that is glued to the number may start with C, D or F.
  template <typename Number>
  bool hex(Number& number) {
    const char* at = at_;
    std::uint64_t value = 0;
    for (; at != end_ && kHexValues[static_cast<unsigned char>(*at)] < 16; ++at)
      value = value << 4 | kHexValues[static_cast<unsigned char>(*at)];
    return finish(at, value, number);
  }

  // The digits after a decimal point, as millionths.
  std::int64_t millionths() {
    std::int64_t value = 0;
    for (std::int64_t scale = 100'000; is_digit(peek()); scale /= 10) value += scale * (*at_++ - '0');
    return value;
  }

 private:
  static constexpr std::array<std::uint8_t, 256> kHexValues = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(16);
    for (std::uint8_t i = 0; i < 16; ++i) values[static_cast<unsigned char>("0123456789abcdef"[i])] = i;
    return values;
  }();

  template <typename Number>
  bool finish(const char* at, std::uint64_t value, Number& number) {
    if (at == at_) return false;
    number = static_cast<Number>(value);
    at_ = at;
    return true;
  }

  const char* at_;
  const char* end_;
};

}  // namespace heapbridge::analyzer
