#include "analyzer/ledger/round_book.h"

namespace heapbridge::analyzer {
namespace {

// The parts of a round, in their usual order.
constexpr unsigned kStart = 1;
constexpr unsigned kWeakening = 2;
constexpr unsigned kVerdicts = 4;
constexpr unsigned kSummary = 8;
constexpr unsigned kGraph = 16;
constexpr unsigned kEnd = 32;

constexpr std::uint64_t kMinStorm = 3;
constexpr Time kMaxCalm = 5 * kSecond;
constexpr std::size_t kMaxStorms = 1000;

std::uint32_t at_least_zero(std::int64_t number) {
  return static_cast<std::uint32_t>(std::max<std::int64_t>(number, 0));
}

}  // namespace

Time Round::duration() const {
  if (reported_duration != kNoTime) return reported_duration;
  const bool has_span = start.time != kNoTime && (parts & (kVerdicts | kSummary)) != 0;
  return has_span ? std::max({last_seen - start.time, java_duration, Time{0}}) : java_duration;
}

void RoundTotals::add(const Round& round) {
  ++rounds;
  peers += round.peers();
  largest = std::max(largest, round.peers());
  if (const auto count = round.freed()) {
    judged += round.peers();
    freed += *count;
  }
  if (round.duration() == kNoTime) return;
  ++timed;
  duration += std::min(round.duration(), kDay);
  longest = std::max(longest, round.duration());
}

void RoundTotals::operator+=(const RoundTotals& other) {
  rounds += other.rounds;
  peers += other.peers;
  judged += other.judged;
  freed += other.freed;
  timed += other.timed;
  duration += other.duration;
  longest = std::max(longest, other.longest);
  largest = std::max(largest, other.largest);
}

// Adds a part to the current round, or to a new one if the current has a part that this one cannot follow.
Round& RoundBook::join(unsigned part, unsigned too_late_after, const Position& position) {
  if (kept_.empty() || (kept_.back().parts & too_late_after) != 0) {
    const std::uint32_t number = count() + 1;
    if (number == 1) first_start_ = position;
    if (kept_.size() == kMaxKept) {
      const Round& oldest = kept_.front();
      forgotten_.add(oldest);
      if (oldest.storm != 0) storms_[oldest.storm - 1].rounds.add(oldest);
      kept_.pop_front();
    }
    Round& fresh = kept_.emplace_back();
    fresh.number = number;
    fresh.start = position;
    if (std::exchange(threshold_was_hit_, false)) {
      fresh.storm = static_cast<std::uint32_t>(storms_.size());
    } else {
      ++unforced_rounds_;
    }
  }
  Round& round = kept_.back();
  round.parts |= part;
  round.last_seen = position.time;
  return round;
}

std::uint32_t RoundBook::weaken(const Position& position) {
  // Where a round has a first line, verdicts on earlier rounds may come before its swaps.
  const bool is_open = expects_reports_ && !kept_.empty() && (kept_.back().parts & (kStart | kEnd)) == kStart;
  Round& round = join(kWeakening, is_open ? kEnd : kVerdicts | kSummary | kEnd, position);
  ++round.weakened;
  ++round.undecided;
  return round.number;
}

std::uint32_t RoundBook::decide(std::uint32_t weakened_in, bool collected, const Position& position) {
  if (kept_.empty() || (kept_.back().parts & kEnd) == 0) join(kVerdicts, 0, position);
  if (weakened_in >= kept_.front().number) {
    Round& round = kept_[weakened_in - kept_.front().number];
    round.undecided -= round.undecided > 0 ? 1 : 0;
    round.collected += collected ? 1 : 0;
  } else if (weakened_in != 0 && collected) {
    ++forgotten_.freed;
  }
  return count();
}

void RoundBook::read(const Entry& entry, Names& names) {
  const Record& record = entry.record;
  switch (record.kind) {
    case Kind::kRoundStart:
      join(kStart, ~kGraph, entry.position);
      break;
    case Kind::kRoundSummary: {
      if (expects_reports_) break;
      Round& round = join(kSummary, kSummary | kEnd, entry.position);
      round.reported_peers = at_least_zero(record.count);
      round.reported_freed = at_least_zero(std::int64_t{record.count} - record.other_count);
      break;
    }
    case Kind::kRoundGraph:
      // Mono prints this, and "Complete", after a collection that found no peer too.
      if (record.count > 0)
        join(kGraph, kGraph | kEnd, entry.position).reported_peers = at_least_zero(record.count);
      break;
    case Kind::kRoundComplete:
      if (!kept_.empty() && (kept_.back().parts & kEnd) == 0)
        join(kEnd, 0, entry.position).reported_duration = record.duration;
      break;
    case Kind::kRoundReport: {
      Round& round = join(kEnd, kEnd, entry.position);
      if (round.start.time == kNoTime || !entry.wrapped) round.start.time = record.started;
      if (round.number == 1) first_start_ = round.start;
      round.reported_duration = record.duration;
      round.reported_peers = at_least_zero(record.count);
      round.kind = names.add_text(record.text);
      round.cause = names.add_text(record.detail);
      break;
    }
    case Kind::kJavaCollection:
      if (!kept_.empty() && (kept_.back().parts & ~(kStart | kWeakening)) == 0)
        kept_.back().java_duration = record.duration;
      break;
    case Kind::kThresholdHit:
      hit_threshold(entry);
      break;
    case Kind::kThreshold:
      threshold_ = record.count;
      break;
    default:
      break;
  }
}

void RoundBook::hit_threshold(const Entry& entry) {
  const auto calm_since = [&](const Storm& storm) {
    if (entry.position.time == kNoTime) return unforced_rounds_ > 2;
    const Time last_busy = kept_.empty() || kept_.back().storm == 0
                               ? storm.last.time
                               : std::max(storm.last.time, kept_.back().last_seen);
    return entry.position.time - last_busy > kMaxCalm;
  };
  if (storms_.empty() || (calm_since(storms_.back()) && storms_.size() < kMaxStorms))
    storms_.push_back({.first = entry.position, .last = {}, .first_count = entry.record.count, .rounds = {}});
  Storm& storm = storms_.back();
  storm.last = entry.position;
  storm.last_count = entry.record.count;
  ++storm.collections;
  threshold_was_hit_ = true;
  unforced_rounds_ = 0;
}

bool RoundBook::is_over(std::uint32_t number) const {
  if (number != count()) return number < count();
  if (kept_.empty()) return true;
  const Round& round = kept_.back();
  return (round.parts & kEnd) != 0 || ((round.parts & (kVerdicts | kSummary)) != 0 && round.undecided == 0);
}

const Round* RoundBook::find(std::uint32_t number) const {
  return number <= count() && count() - number < kept_.size() ? &kept_[number - kept_.front().number]
                                                              : nullptr;
}

RoundTotals RoundBook::totals() const {
  RoundTotals totals = forgotten_;
  for (const Round& round : kept_) totals.add(round);
  return totals;
}

std::vector<Storm> RoundBook::storms() const {
  std::vector<Storm> all = storms_;
  for (const Round& round : kept_) {
    if (round.storm != 0) all[round.storm - 1].rounds.add(round);
  }
  std::erase_if(all, [](const Storm& storm) { return storm.collections < kMinStorm; });
  return all;
}

}  // namespace heapbridge::analyzer
