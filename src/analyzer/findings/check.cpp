#include "analyzer/findings/check.h"

namespace heapbridge::analyzer {
namespace {

std::int64_t growth_in(const std::vector<Group>& groups, const Process& process) {
  std::int64_t growth = 0;
  for (const Group& group : groups) growth += group.process == &process ? group.growth : 0;
  return growth;
}

std::int64_t sure_growth(const Findings& findings, const Process& process) {
  const std::int64_t replayed =
      growth_in(findings.leaks.groups, process) + growth_in(findings.leaks.steady, process);
  const Census& census = process.census();
  if (lost_lines(process) == 0 && missed_at_start(process) <= 0) return replayed;
  // Deletes are missing from the replay, but not from the counts that the runtime printed.
  const std::int64_t before = census.baseline ? census.baseline->printed_live : missed_at_start(process);
  return std::min(replayed, process.printed_live() - before - growth_in(findings.leaks.classes, process));
}

}  // namespace

Check check(const Findings& findings, std::optional<std::uint64_t> max_growth) {
  Check verdict;
  verdict.max_growth = max_growth;
  for (const Process* process : findings.processes) {
    const std::int64_t growth = sure_growth(findings, *process);
    if (growth <= verdict.growth) continue;
    verdict.growth = growth;
    verdict.fastest_growing = nullptr;
    for (const Group& group : findings.leaks.groups) {
      if (group.process == process &&
          (!verdict.fastest_growing || group.growth > verdict.fastest_growing->growth))
        verdict.fastest_growing = &group;
    }
  }
  if (!findings.incidents.empty() || verdict.is_over_budget()) {
    verdict.result = Check::Result::kFailed;
  } else if (!findings.is_complete()) {
    verdict.result = Check::Result::kCannotTell;
  }
  return verdict;
}

}  // namespace heapbridge::analyzer
