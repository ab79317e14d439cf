#include "analyzer/findings/findings.h"

#include <algorithm>

namespace heapbridge::analyzer {
namespace {

template <typename Number>
Number median(std::vector<Number> numbers, Number if_none) {
  if (numbers.empty()) return if_none;
  std::ranges::sort(numbers);
  return numbers[numbers.size() / 2];
}

}  // namespace

void Totals::add(const Process& process) {
  const Census& census = process.census();
  for (std::size_t table = 0; table < created.size(); ++table) {
    created[table] += census.created[table];
    deleted[table] += census.deleted[table];
  }
  for (std::size_t table = 0; table < live.size(); ++table) {
    live[table] += process.holdings().count(static_cast<Table>(table));
    peak[table] = std::max(peak[table], census.peak[table]);
  }
  events += census.events;
  rounds += process.rounds().totals();
}

Findings::Findings(const Ledger& from, std::vector<std::string> libraries)
    : ledger(from),
      stacks(from.names(), std::move(libraries)),
      leaks(find_leaks(from, stacks)),
      missing(find_missing(from)) {
  for (const Process& process : ledger.processes()) {
    const Census& census = process.census();
    totals.add(process);
    if (census.events + census.created[2] + census.deleted[2] > 0 || !process.failures().empty() ||
        process.rounds().count() > 0 || !process.rounds().storms().empty())
      processes.push_back(&process);
  }
  incidents = find_incidents(*this);
  diagnoses = diagnose(*this);
}

bool Findings::is_complete() const {
  return std::ranges::none_of(missing, &Missing::hides_events);
}

std::string Findings::label(const Process& process) const {
  const std::uint32_t pid = process.census().pid;
  const auto has_pid = [&](const Process* other) { return other->census().pid == pid; };
  std::string text = pid == 0 ? "" : std::string("pid ").append(std::to_string(pid));
  if (pid == 0 || std::ranges::count_if(processes, has_pid) > 1)
    text.append(pid == 0 ? "run " : ", run ")
        .append(std::to_string(std::ranges::find(processes, &process) - processes.begin() + 1));
  return text;
}

Rhythm rhythm_of(const RoundBook& rounds) {
  std::vector<Time> durations;
  std::vector<Time> intervals;
  std::vector<std::uint32_t> peers;
  Time previous = kNoTime;
  for (const Round& round : rounds.latest()) {
    if (round.duration() != kNoTime) durations.push_back(round.duration());
    if (previous != kNoTime && round.start.time >= previous) intervals.push_back(round.start.time - previous);
    previous = round.start.time;
    peers.push_back(round.peers());
  }
  return {median(durations, kNoTime), median(intervals, kNoTime), median(peers, 0U)};
}

}  // namespace heapbridge::analyzer
