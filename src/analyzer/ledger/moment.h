// A point in a log that a user names with --from or --to.
#pragma once

#include <cstdint>
#include <string>

#include "analyzer/ledger/round_book.h"

namespace heapbridge::analyzer {

struct Moment {
  enum class Unit { kLine, kRound, kTime, kElapsed };

  // Throws InputError if `text` is not a moment.
  static Moment parse(const std::string& text);

  // Whether a record at `position` comes after this moment. A round's moment is its end.
  bool has_passed(const Position& position, Time start, const RoundBook& rounds) const;

  Unit unit;
  std::int64_t value;
  std::string text;
};

}  // namespace heapbridge::analyzer
