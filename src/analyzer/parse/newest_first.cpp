#include "analyzer/parse/newest_first.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "analyzer/parse/record_parser.h"
#include "analyzer/parse/wrapper.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{256} << 10;

int sign(std::int64_t number) {
  return number > 0 ? 1 : number < 0 ? -1 : 0;
}

// The live references before and after an event.
std::pair<std::int64_t, std::int64_t> totals(const Record& event) {
  const std::int64_t after = std::int64_t{event.count} + event.other_count;
  return {event.kind == Kind::kCreate ? after - 1 : after + 1, after};
}

}  // namespace

bool is_newest_first(std::string_view chunk) {
  Unwrapper unwrapper;
  RecordParser parser;
  boost::unordered_flat_map<std::uint32_t, std::pair<std::int64_t, std::int64_t>> last_totals;
  boost::unordered_flat_map<std::uint64_t, bool> seen;
  int by_time = 0;  // Votes for oldest first, less those against.
  int by_count = 0;
  int by_handle = 0;
  bool is_table = false;
  for (Time last_time = kNoTime; !chunk.empty();) {
    std::string_view line = take_line(chunk);
    const std::string_view whole = line;
    if (!unwrapper.unwrap(line)) continue;
    is_table = is_table || std::ranges::count(whole, '\t') >= 4;
    if (last_time != kNoTime) by_time += sign(unwrapper.time() - last_time);
    last_time = unwrapper.time();

    Record record;
    if (!parser.next(line, record) || !record.is_event() || record.table == Table::kLocal) continue;
    const auto [before, after] = totals(record);
    const auto [last, first] = last_totals.try_emplace(unwrapper.header().pid, before, after);
    if (!first) by_count += int{last->second.second == before} - int{last->second.first == after};
    last->second = {before, after};
    // Churn alone counts the same both ways, but a handle's life still starts with its creation.
    if (seen.emplace(record.handle, true).second) by_handle += record.kind == Kind::kCreate ? 1 : -1;
  }
  // A step or two back in time is not enough: logcat's buffers overlap, and users join logs in any order.
  if (by_time > 0 || by_time < -2) return by_time < 0;
  if (!is_table) return false;
  if (by_count != 0) return by_count < 0;
  return by_time < 0 || by_handle < 0;
}

RowReverser::RowReverser(std::string_view first, ChunkReader& chunks) {
  std::uint64_t lines = 0;
  for (std::string_view chunk = first; !chunk.empty(); chunk = chunks.next()) {
    spool_.write(chunk);
    unread_ += chunk.size();
    find_rows(chunk, lines, rows_);
    // The last row may go on in the next chunk.
    for (const Piece& row : std::span(rows_).first(rows_.size() - 1)) {
      if (blocks_.empty() || blocks_.back().size > kBlockBytes) blocks_.push_back({0, row.line_before});
      blocks_.back().size += row.size;
    }
    rows_.erase(rows_.begin(), rows_.end() - 1);
  }
  blocks_.insert(blocks_.end(), rows_.begin(), rows_.end());
  rows_.clear();
}

void RowReverser::find_rows(std::string_view text, std::uint64_t& lines, std::vector<Piece>& rows) {
  Unwrapper unwrapper;
  for (; !text.empty(); ++lines) {
    std::string_view line = take_line(text);
    const std::size_t size = line.size() + 1;
    if (rows.empty() || rows.back().size > kMaxLineBytes || unwrapper.unwrap(line))
      rows.push_back({0, lines});
    rows.back().size += size;
  }
}

std::string_view RowReverser::next(std::uint64_t& line_before) {
  if (rows_.empty()) {
    if (blocks_.empty()) return {};
    auto [size, lines] = blocks_.back();
    blocks_.pop_back();
    block_.resize(size);
    spool_.read_at(unread_ -= size, block_);
    find_rows(rest_ = block_, lines, rows_);
  }
  const std::string_view row = rest_.substr(rest_.size() - rows_.back().size);
  line_before = rows_.back().line_before;
  rows_.pop_back();
  rest_.remove_suffix(row.size());
  return row;
}

}  // namespace heapbridge::analyzer
