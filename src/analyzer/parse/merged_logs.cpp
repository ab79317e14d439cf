#include "analyzer/parse/merged_logs.h"

#include <algorithm>

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kWindowBytes = std::size_t{8} << 20;
constexpr std::size_t kMaxReordering = 256;

template <typename Keys>
bool remove_one(Keys& keys, std::uint64_t key) {
  const auto found = keys.find(key);
  if (found == keys.end()) return false;
  if (--found->second == 0) keys.erase(found);
  return true;
}

}  // namespace

void MergedLogs::Side::fill(const std::vector<SharedRun>& shared) {
  for (Entry entry; stream && bytes < kWindowBytes;) {
    if (!stream->next(entry)) {
      stream.reset();
      break;
    }
    if (!entry.record.is_event() && entry.record.kind <= Kind::kBreak) entry.record.detail = {};
    Held& held = window.emplace_back(Held{entry, std::string(entry.record.text).append(entry.record.detail)});
    bytes += sizeof held + held.text.size();
    const auto found = std::ranges::find(shared, entry.run, run);
    if (found == shared.end()) continue;
    held.shared = &*found;
    held.entry.run = found->left;
    held.entry.pid = found->pid;
    if (!entry.record.is_event()) continue;
    held.key = (fingerprint(entry.record) + found->left * 2) | 1;
    events.push_back(&held);
    ++keys[held.key];
  }
}

MergedLogs::Held MergedLogs::Side::pop() {
  Held held = std::move(window.front());
  window.pop_front();
  bytes -= sizeof held + held.text.size();
  if (held.key != 0) {
    events.pop_front();
    remove_one(keys, held.key);
  }
  return held;
}

MergedLogs::MergedLogs(std::unique_ptr<EntryStream> left, std::unique_ptr<EntryStream> right,
                       std::vector<SharedRun> shared)
    : shared_(std::move(shared)) {
  left_.stream = std::move(left);
  left_.run = &SharedRun::left;
  right_.stream = std::move(right);
  right_.run = &SharedRun::right;
}

bool MergedLogs::next(Entry& entry) {
  do {
    left_.fill(shared_);
    right_.fill(shared_);
    if (left_.window.empty() && right_.window.empty()) return false;
  } while (!(left_goes_first() ? take_left() : take_right()));

  entry = current_.entry;
  const std::string_view text = current_.text;
  entry.record.detail = text.substr(entry.record.text.size());
  entry.record.text = text.substr(0, entry.record.text.size());
  return true;
}

bool MergedLogs::left_goes_first() const {
  if (left_.window.empty() || right_.window.empty()) return right_.window.empty();
  const Held& left = left_.window.front();
  if (left.key == 0) return true;
  // What follows the right's last event, such as a crash, waits for the events that only the left has.
  if (right_.events.empty()) return !right_.stream;

  const Held& right = *right_.events.front();
  if (right.key == left.key) return right_.window.front().key != 0;
  if (unmatched_keys_.contains(right.key)) return false;
  const Time left_time = left.entry.position.time;
  const Time right_time = right.entry.position.time;
  if (left_time != kNoTime && right_time != kNoTime && left_time != right_time) return left_time < right_time;
  return left_.keys.contains(right.key) || !right_.keys.contains(left.key);
}

bool MergedLogs::take_left() {
  current_ = left_.pop();
  if (current_.key != 0) {
    left_has_begun_ = true;
    left_is_logcat_ = current_.entry.wrapped;
    const bool matched = !right_.window.empty() && right_.window.front().key == current_.key;
    // Until the two meet, the right's first time is the best there is.
    if (matched || (time_ == kNoTime && !right_.events.empty()))
      time_ = right_.events.front()->entry.position.time;
    if (matched) {
      right_.pop();
      right_is_repeating_ = true;
    } else {
      unmatched_.push_back(current_.key);
      ++unmatched_keys_[current_.key];
      if (unmatched_.size() > kMaxReordering) {
        remove_one(unmatched_keys_, unmatched_.front());
        unmatched_.pop_front();
      }
    }
  }
  if (current_.shared && current_.entry.position.time == kNoTime) current_.entry.position.time = time_;
  return true;
}

bool MergedLogs::take_right() {
  current_ = right_.pop();
  if (!current_.shared) return true;
  const Record& record = current_.entry.record;
  const bool overlapping = left_has_begun_ && !left_.window.empty();
  // A runtime's own file loses nothing between its first event and its last.
  const bool left_is_whole = overlapping && !left_is_logcat_;
  if (current_.key != 0) {
    right_is_repeating_ =
        remove_one(unmatched_keys_, current_.key) || (left_is_whole && record.table != Table::kLocal);
    return !right_is_repeating_;
  }
  if (record.kind == Kind::kLinesDropped) return !left_is_whole;
  if (record.is_spew() && current_.shared->left_has_spew)
    return !overlapping && (!right_is_repeating_ || left_is_logcat_);
  if (record.is_of_reference_log()) return !right_is_repeating_;
  return !right_is_repeating_ || !overlapping || left_is_whole;
}

}  // namespace heapbridge::analyzer
