// A verdict for CI.
#pragma once

#include <cstdint>
#include <optional>

#include "analyzer/findings/findings.h"

namespace heapbridge::analyzer {

struct Check {
  enum class Result { kClean, kFailed, kCannotTell };  // In the order of their exit codes.

  Result result = Result::kClean;
  // The most that any process surely grew, leaving out class references and churn.
  std::int64_t growth = 0;
  std::optional<std::uint64_t> max_growth;
  const Group* fastest_growing = nullptr;

  bool is_over_budget() const { return max_growth && growth > static_cast<std::int64_t>(*max_growth); }
};

Check check(const Findings& findings, std::optional<std::uint64_t> max_growth);

}  // namespace heapbridge::analyzer
