// Everything that the views show, worked out once from a ledger, which must outlive it.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "analyzer/findings/coverage.h"
#include "analyzer/findings/leaks.h"
#include "analyzer/findings/story.h"

namespace heapbridge::analyzer {

// A proven failure, with the objects that it names.
struct Incident {
  const Process* process;
  const Failure* failure;
  std::string title;
  std::vector<std::string> explanation;
  std::vector<Story> stories;
};

enum class Severity { kFault, kWarning, kUnknown, kFine };

struct Diagnosis {
  std::string_view kind;
  Severity severity;
  std::string title;
  std::vector<std::string> details;
  std::string next;  // A command that says more.
};

// Over all processes.
struct Totals {
  std::array<std::uint64_t, 3> created{};  // By Table.
  std::array<std::uint64_t, 3> deleted{};
  std::array<std::uint64_t, 2> live{};
  std::array<std::uint64_t, 2> peak{};  // The highest of any one.
  std::uint64_t events = 0;
  RoundTotals rounds;

  void add(const Process& process);
};

struct Findings {
  Findings(const Ledger& from, std::vector<std::string> libraries);

  bool is_complete() const;
  // "pid 123", or "run 2" where that is needed to tell processes apart.
  std::string label(const Process& process) const;

  const Ledger& ledger;
  StackReader stacks;
  std::vector<const Process*> processes;  // Those that have something to show.
  Totals totals;
  Leaks leaks;
  std::vector<Missing> missing;
  std::vector<Incident> incidents;
  std::vector<Diagnosis> diagnoses;  // The answer first. Never empty.
};

std::string_view failure_id(FailureKind kind);
std::vector<Incident> find_incidents(const Findings& findings);
std::vector<Diagnosis> diagnose(const Findings& findings);
std::string storm_text(const Storm& storm);

// How regular and how long a process's rounds are. Medians are of the rounds that are kept.
struct Rhythm {
  Time median_duration = kNoTime;
  Time median_interval = kNoTime;
  std::uint32_t median_peers = 0;
};
Rhythm rhythm_of(const RoundBook& rounds);

}  // namespace heapbridge::analyzer
