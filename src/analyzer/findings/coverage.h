// What a log lacks, and what can be trusted in spite of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/ledger/ledger.h"

namespace heapbridge::analyzer {

enum class Lack {
  kNoEvents,
  kOnlySwaps,
  kLateStart,
  kUnmatchedDelete,
  kLostLines,
  kNoStacks,
  kNoTypes,
  kNoRounds,
  kNoRoundTimes,
  kNoLocals
};

struct Missing {
  Lack lack;
  const Process* process;  // Null if it is about the whole log.
  std::string message;
  std::string remedy;
  std::vector<std::string> commands;  // The exact settings.

  // Whether some events are not in the log, so that it cannot clear a program.
  bool hides_events() const { return lack <= Lack::kLostLines; }
};

std::vector<Missing> find_missing(const Ledger& ledger);
std::string_view lack_id(Lack lack);

std::uint64_t lost_lines(const Process& process);
std::int64_t missed_at_start(const Process& process);
// Its failures, less those that lost lines could explain.
std::vector<const Failure*> proven_failures(const Process& process);

}  // namespace heapbridge::analyzer
