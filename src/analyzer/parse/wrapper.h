// Takes off what logcat, an IDE or a paste put around a message.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "analyzer/parse/time.h"

namespace heapbridge::analyzer {

enum class Tag : std::uint8_t { kUnknown, kReferences, kTombstone, kChatty, kOther };

struct Header {
  std::uint32_t pid = 0;  // 0 if not given.
  std::uint32_t tid = 0;
  Tag tag = Tag::kUnknown;
  bool bracketed = false;  // "[tag] message", as in Visual Studio's output window.
};

class Unwrapper {
 public:
  // Leaves the message in `line`, valid until the next call, and says whether it had a header. A line with
  // none continues the last, so header() and time() stay as they were.
  bool unwrap(std::string_view& line);

  void forget_title() {
    if (header_.pid != 0 || header_.tag == Tag::kReferences) return;
    header_ = {};
    time_ = kNoTime;
  }

  const Header& header() const { return header_; }
  Time time() const { return time_; }

 private:
  // What follows the time repeats, so the latest few are kept ready parsed.
  struct Known {
    std::string text;
    Header header;
  };

  bool read_header(Scanner& text, bool after_time);
  std::string_view without_colours(std::string_view line);

  TimeParser times_;
  Time time_ = kNoTime;
  Header header_;
  std::array<Known, 8> known_;
  std::size_t latest_ = 0;
  std::size_t oldest_ = 0;
  std::string plain_;
};

}  // namespace heapbridge::analyzer
