// Picks objects' lives out of the journal.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analyzer/ledger/ledger.h"

namespace heapbridge::analyzer {

struct Life {
  const Process* process = nullptr;
  TypeId type = 0;
  std::optional<std::uint32_t> hash;
  std::vector<Step> steps;
  std::vector<StepId> ids;  // Of the steps.
};

struct Query {
  std::optional<std::uint64_t> handle;
  std::optional<std::uint32_t> hash;
  std::string dead_type;  // The last few of this type to die.
  // For a failure: only the handle's last owner before it, in a process that could be the same.
  const Failure* failure = nullptr;
  const Process* process = nullptr;
};

struct Matches {
  std::vector<Life> lives;     // Oldest first.
  std::uint64_t left_out = 0;  // Earlier ones, past the limit.
};

// An ID is a handle or a hash. Digits alone are read as decimal, and as hex if that finds nothing.
bool is_id(const std::string& text);
Matches find_lives(const Ledger& ledger, const std::string& id);

Query query_for(const Process& process, const Failure& failure);
std::vector<Matches> find_lives(const Ledger& ledger, std::span<const Query> queries);

}  // namespace heapbridge::analyzer
