#include "analyzer/ledger/count_audit.h"

#include <algorithm>

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxOpenEnds = 512;
constexpr StepId kMaxDelay = 1'000'000;  // How long a thread may sleep between counting and writing.
constexpr std::uint64_t kFewEvents = 8;
constexpr std::size_t kMaxGaps = 1024;

}  // namespace

void CountAudit::vote(std::int64_t printed) {
  if (events_ == 0 || is_heapbridge_) return;
  if (printed == count_) ++votes_for_early_count_;
  if (printed == count_ - 1) --votes_for_early_count_;
}

void CountAudit::find_hole(std::int64_t before, const Entry& event, StepId step) {
  // A late line has a hole on each side, and its thread may well write the next line too.
  const bool between_threads = last_switch_ != 0 && events_ - last_switch_ <= 1;
  if (events_ == 0) {
    start_at(before);
    return;
  }
  if (!balance_.empty() && (balance_.size() > kMaxOpenEnds || step - open_.last > kMaxDelay)) {
    open_.lines = imbalance();
    add_gap(open_);
    balance_.clear();
  }
  if (balance_.empty()) {
    open_ = {.first = step, .position = event.position};
    holes_ = 0;
    first_hole_event_ = events_;
  }
  if (before == 0 && events_ < kFewEvents && between_threads && missed_at_start_ < std::int64_t{kFewEvents})
    add_hole(0, std::exchange(missed_at_start_, 0));  // The very first event was only written late.
  add_hole(count_, before);
  open_.last = step;
  ++holes_;
  last_hole_event_ = events_;
  last_hole_between_threads_ = between_threads;

  // A thread cannot overtake itself: there, a lost create and a lost delete have cancelled out.
  const bool neighbours_swapped = holes_ >= 3 && events_ - first_hole_event_ <= 3;
  if (balance_.empty() && !between_threads && !neighbours_swapped && events_ >= 3 &&
      (event.wrapped || !is_heapbridge_)) {
    open_.lines = static_cast<std::uint64_t>(holes_);
    add_gap(open_);
  }
}

void CountAudit::add_hole(std::int64_t from, std::int64_t to) {
  if (++balance_[from] == 0) balance_.erase(from);
  if (--balance_[to] == 0) balance_.erase(to);
}

// The fewest edges that would close every open hole.
std::uint64_t CountAudit::imbalance() const {
  std::uint64_t edges = 0;
  std::int64_t crossing = 0;
  std::int64_t previous = 0;
  for (const auto& [count, excess] : balance_) {
    edges += static_cast<std::uint64_t>(std::abs(crossing) * (count - previous));
    crossing += excess;
    previous = count;
  }
  return edges;
}

void CountAudit::add_gap(const Gap& gap) {
  if (gaps_.size() < kMaxGaps) {
    gaps_.push_back(gap);
  } else {
    gaps_.back().last = std::max(gaps_.back().last, gap.last);
    gaps_.back().lines += gap.lines;
  }
}

std::vector<Gap> CountAudit::gaps() const {
  std::vector<Gap> all = gaps_;
  // If the last lines are out of order, the walk is whole, but ends at another count than the last printed.
  const auto end = balance_.find(count_);
  const bool ends_elsewhere = balance_.size() == 2 && end != balance_.end() && end->second == -1 &&
                              last_hole_between_threads_ && events_ - last_hole_event_ < kFewEvents;
  if (!balance_.empty()) {
    all.push_back(open_);
    all.back().lines = imbalance();
    all.back().is_certain = !ends_elsewhere;
  }
  return all;
}

}  // namespace heapbridge::analyzer
