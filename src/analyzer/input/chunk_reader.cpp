#include "analyzer/input/chunk_reader.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMinRead = std::size_t{64} << 10;

bool looks_binary(std::string_view start) {
  start = start.substr(0, 4096);
  std::size_t odd = 0;
  std::size_t counted = 0;
  char previous = ' ';
  for (const char c : start) {
    if (c == '\0' && previous == '\0') continue;
    ++counted;
    odd += static_cast<unsigned char>(c) < ' ' &&
           std::string_view("\t\n\r\f\x1b").find(c) == std::string_view::npos;
    previous = c;
  }
  return odd > 2 && odd * 20 > counted;
}

// Such exports quote and escape the messages, which would be misread.
bool is_csv_or_json(std::string_view start) {
  constexpr std::array<std::string_view, 8> kMarks{"Time,Device Name,",         "Time;Device Name;",
                                                   R"("Time","Device Name")",   R"("logcatMessages":)",
                                                   ",monodroid-gref,+g+ ",      ";monodroid-gref;+g+ ",
                                                   R"("monodroid-gref","+g+ )", R"("tag": "monodroid-gref")"};
  return std::ranges::any_of(
      kMarks, [&](std::string_view mark) { return start.find(mark) != std::string_view::npos; });
}

// A log that has been through a browser or a chat has no-break spaces. Returns the new length.
std::size_t with_plain_spaces(std::span<char> lines) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  const std::string_view text(lines.data(), lines.size());
  std::size_t out = std::min(text.find(kNoBreakSpace), text.size());
  for (std::size_t in = out; in < text.size(); ++out) {
    const bool found = text.substr(in).starts_with(kNoBreakSpace);
    lines[out] = found ? ' ' : text[in];
    in += found ? kNoBreakSpace.size() : 1;
  }
  return out;
}

}  // namespace

std::string_view ChunkReader::next(ChunkSize size) {
  std::memmove(buffer_.data(), buffer_.data() + given_, end_ - given_);
  end_ -= std::exchange(given_, 0);
  while (!ended_) {
    if (buffer_.size() - end_ < kMinRead) buffer_.resize(buffer_.size() * 2);
    const std::size_t kept = end_;
    const std::span room = std::span(buffer_).subspan(kept, std::min(buffer_.size() - kept, 4 * kMinRead));
    const std::string_view fresh(room.data(), source_.read(room));
    if (!std::exchange(started_, true)) inspect_start(fresh);
    ended_ = fresh.empty();
    end_ += fresh.size();
    if (lines_end_in_cr_) std::ranges::replace(room.first(fresh.size()), '\r', '\n');
    if (kept - given_ + std::min(fresh.find('\n'), fresh.size()) > kMaxLineBytes)
      throw InputError(name() + " has a line longer than 16 MiB, so it is not a reference log");

    std::size_t unsearched = kept;
    if (fresh.find('\0') != std::string_view::npos) {
      drop_unfinished(kept);
      unsearched = given_;
    }
    if (ended_ && end_ > given_) buffer_[end_++] = '\n';
    const std::size_t last = std::string_view(buffer_.data() + unsearched, end_ - unsearched).rfind('\n');
    if (last != std::string_view::npos) given_ = unsearched + last + 1;
    if (given_ > (size == ChunkSize::kFull ? 3 * kMinRead : 0)) break;
  }
  return {buffer_.data(), with_plain_spaces(std::span(buffer_).first(given_))};
}

void ChunkReader::inspect_start(std::string_view start) {
  if (start.empty()) throw InputError(name() + " is empty");
  if (looks_binary(start))
    throw InputError(name() +
                     " is a binary file, not a text log (UTF-16 is read only with its byte-order mark)");
  if (is_csv_or_json(start))
    throw InputError(name() + " is a CSV or JSON export. Save the log as plain or tab-separated text");
  lines_end_in_cr_ = start.find('\n') == std::string_view::npos && std::ranges::count(start, '\r') > 2;
}

void ChunkReader::drop_unfinished(std::size_t from) {
  std::size_t line = given_;
  std::size_t out = from;
  for (std::size_t in = from; in < end_; ++in) {
    const char c = buffer_[in];
    if (c == '\0') out = line;
    buffer_[out++] = c;
    if (c == '\n') line = out;
  }
  end_ = out;
}

}  // namespace heapbridge::analyzer
