// A process's bridge rounds. No one line marks a round in every log, so each is pieced together from the
// handle swaps and whichever of the collectors' lines there are.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "analyzer/ledger/names.h"
#include "analyzer/parse/entry.h"

namespace heapbridge::analyzer {

struct Round {
  std::uint32_t number = 0;  // From 1.
  std::uint32_t storm = 0;   // From 1, if the threshold forced it.
  Position start;
  Time last_seen = kNoTime;
  Time reported_duration = kNoTime;
  Time java_duration = kNoTime;
  std::uint32_t weakened = 0;
  std::uint32_t undecided = 0;
  std::uint32_t collected = 0;
  std::uint32_t reported_peers = 0;
  std::optional<std::uint32_t> reported_freed;
  TextId kind = 0;
  TextId cause = 0;
  unsigned parts = 0;  // RoundBook's notes on what it has seen.

  std::uint32_t peers() const { return std::max(weakened, reported_peers); }
  std::optional<std::uint32_t> freed() const { return weakened > 0 ? collected : reported_freed; }
  // As the runtime reported it, or else from the round's first line to its last.
  Time duration() const;
};

struct RoundTotals {
  std::uint64_t rounds = 0;
  std::uint64_t peers = 0;
  std::uint64_t judged = 0;  // The peers of the rounds that say what they freed.
  std::uint64_t freed = 0;
  std::uint64_t timed = 0;
  Time duration = 0;
  Time longest = 0;
  std::uint32_t largest = 0;

  void add(const Round& round);
  void operator+=(const RoundTotals& other);
};

// Full collections that the threshold forced, one after another.
struct Storm {
  Position first;
  Position last;
  std::uint64_t collections = 0;
  std::int64_t first_count = 0;
  std::int64_t last_count = 0;
  RoundTotals rounds;
};

class RoundBook {
 public:
  static constexpr std::size_t kMaxKept = 10'000;

  // The swaps. Each returns the number of the round that it falls in.
  std::uint32_t weaken(const Position& position);
  std::uint32_t decide(std::uint32_t weakened_in, bool collected, const Position& position);
  void read(const Entry& entry, Names& names);
  // heapbridge ends each round with a line, and may give a deferred round's verdicts long after.
  void expect_reports() { expects_reports_ = true; }

  std::uint32_t count() const { return kept_.empty() ? 0 : kept_.back().number; }
  bool is_over(std::uint32_t number) const;
  const Round* find(std::uint32_t number) const;
  const std::deque<Round>& latest() const { return kept_; }
  RoundTotals totals() const;
  std::vector<Storm> storms() const;
  Position first_start() const { return first_start_; }
  std::optional<std::int64_t> threshold() const { return threshold_; }

 private:
  Round& join(unsigned part, unsigned too_late_after, const Position& position);
  void hit_threshold(const Entry& entry);

  std::deque<Round> kept_;
  RoundTotals forgotten_;
  Position first_start_;
  std::vector<Storm> storms_;
  bool threshold_was_hit_ = false;  // Since the last round began.
  std::uint32_t unforced_rounds_ = 0;
  std::optional<std::int64_t> threshold_;
  bool expects_reports_ = false;
};

}  // namespace heapbridge::analyzer
