
#include "analyzer/findings/findings.h"
#include "analyzer/findings/words.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxIncidents = 3;
constexpr std::int64_t kLeastRealThreshold = 100;
constexpr std::uint64_t kManyRounds = 10;
constexpr Time kFrame = 16'000;
constexpr Time kStall = 100'000;
constexpr Time kOften = 5 * kSecond;

bool has(const Findings& findings, const Process& process, Lack lack) {
  return std::ranges::any_of(
      findings.missing, [&](const Missing& each) { return each.lack == lack && each.process == &process; });
}

// "1,200 Shop.Row references"
std::string what(const Group& group) {
  return counted(group.count, group.type == kUnknownType ? "reference" : group.type + " reference");
}

std::vector<std::string> details_of(const Findings& findings, const Group& group) {
  std::vector<std::string> lines;
  if (!group.site.empty()) lines.push_back(compose("Created by {}", group.site.text()));
  lines.push_back(advice(group));
  if (has(findings, *group.process, Lack::kLostLines))
    lines.emplace_back("The log has lost lines, so some of them may in fact have been deleted.");
  return lines;
}

// A crash may be in one file and its events in another, but two pids are two processes.
bool may_be_same(const Process& crashed, const Process& other) {
  if (crashed.census().events > 0) return &crashed == &other;
  return crashed.census().pid == 0 || other.census().pid == 0 || crashed.census().pid == other.census().pid;
}

const Group* top_suspect(const Findings& findings, const Process* process = nullptr) {
  for (const Group& group : findings.leaks.groups) {
    if (process && !may_be_same(*process, *group.process)) continue;
    if (!is_suspect(group) || has(findings, *group.process, Lack::kOnlySwaps)) continue;
    if (!has(findings, *group.process, Lack::kLostLines)) return &group;
    // Each lost line may be a delete. The counts that the runtime printed know better than the replay.
    const Holdings& holdings = group.process->holdings();
    const auto replayed =
        static_cast<std::int64_t>(holdings.count(Table::kGlobal) + holdings.count(Table::kWeak));
    const auto doubtful =
        std::max(replayed - group.process->printed_live(),
                 static_cast<std::int64_t>(std::min(lost_lines(*group.process), group.freed)));
    if (static_cast<std::int64_t>(group.overdue) > doubtful) return &group;
  }
  return nullptr;
}

Diagnosis of_group(const Findings& findings, const Group& group) {
  Diagnosis found{
      "leak", Severity::kWarning, {}, details_of(findings, group), command_line(findings.ledger, "leaks")};
  if (group.held_by == Holder::kUnknown) {
    found.kind = "no_collection";
    found.severity = Severity::kUnknown;
    found.title = compose("{} have piled up, with no bridge round {}.", what(group),
                          group.process->rounds().count() == 0 ? "in this log" : "since");
  } else if (group.is_growing || group.held_by == Holder::kNobody) {
    found.title = compose("Likely leak: {}, {}.", what(group), holder_words(group.held_by));
  } else {
    found.kind = "retained";
    found.title = compose("{} are {}, but have stopped growing.", what(group), holder_words(group.held_by));
  }
  if (findings.processes.size() > 1)
    found.details.push_back(compose("This is in {}.", findings.label(*group.process)));
  return found;
}

// Returns the group that it blames, if any.
const Group* add_incident(const Findings& findings, const Incident& incident, std::vector<Diagnosis>& all) {
  const Failure& failure = *incident.failure;
  Diagnosis& found = all.emplace_back(
      Diagnosis{failure_id(failure.kind), Severity::kFault, incident.title, incident.explanation, {}});
  const Group* group = nullptr;
  if (failure.kind != FailureKind::kOverflow) {
    if (!incident.stories.empty() || !findings.ledger.archive().journal.is_whole())
      found.next = command_line(findings.ledger, "trace");
  } else if (failure.table != Table::kLocal) {
    group = top_suspect(findings, incident.process);
  }
  if (group) {
    std::vector<std::string> cause = details_of(findings, *group);
    cause.insert(cause.begin(),
                 compose("Likeliest cause: {}, {}.", what(*group), holder_words(group->held_by)));
    found.details.insert(found.details.begin(), cause.begin(), cause.end());
    found.next = command_line(findings.ledger, "leaks");
  }
  const std::string process =
      findings.processes.size() > 1 ? compose(", in {}", findings.label(*incident.process)) : "";
  found.details.push_back(compose("The {} is at {}{}.", failure.earlier_delete ? "fault" : "error",
                                  place(findings.ledger, failure.position), process));
  return group;
}

void add_storm(const Findings& findings, std::vector<Diagnosis>& all) {
  Storm worst;
  for (const Process* process : findings.processes) {
    for (const Storm& storm : process->rounds().storms()) {
      if (storm.collections > worst.collections) worst = storm;
    }
  }
  if (worst.collections == 0) return;
  const char* cause = worst.last_count < kLeastRealThreshold
                          ? "That is far below any real limit, so the runtime's threshold is wrong. Check "
                            "debug.mono.max_grefc, or update the runtime."
                          : "Above 90% of the reference limit, every new reference forces a full collection. "
                            "The cure is to hold fewer.";
  all.push_back({"storm",
                 Severity::kWarning,
                 compose("GC storm at the reference threshold: {}", storm_text(worst)),
                 {cause},
                 command_line(findings.ledger, "rounds")});
}

std::optional<Diagnosis> of_idle_rounds(const Findings& findings) {
  for (const Process* process : findings.processes) {
    const RoundTotals rounds = process->rounds().totals();
    if (rounds.rounds < kManyRounds || !process->rounds().storms().empty()) continue;
    const auto is_deferred = [&](const Round& round) {
      return findings.ledger.names().text(round.kind) == "deferred";
    };
    if (std::ranges::any_of(process->rounds().latest(), is_deferred)) continue;  // Nobody waits for those.
    const bool idle = rounds.judged > 0 && rounds.freed * 10 < rounds.judged;
    const Rhythm rhythm = rhythm_of(process->rounds());
    const bool stutters = rhythm.median_duration >= (rhythm.median_interval < kOften ? kFrame : kStall);
    if (!idle && !stutters) continue;

    Diagnosis found{"rounds",
                    Severity::kWarning,
                    counted(rounds.rounds, "bridge round"),
                    {},
                    command_line(findings.ledger, "rounds")};
    found.title += rounds.timed > 0 ? compose(" took {} in all", duration_text(rounds.duration)) : " ran";
    found.title += rounds.judged > 0 ? compose(", and freed {} of the peers they tested.",
                                               percent(rounds.freed, rounds.judged))
                                     : ".";
    found.details.emplace_back("Each round forces a Java collection, which can drop frames.");
    const auto returning = std::ranges::find(findings.leaks.returning, process, &Returning::process);
    if (idle && returning != findings.leaks.returning.end()) {
      found.details.push_back(
          compose("{} keeps coming back: only Java holds those {}, so every round tests them again.",
                  returning->type, counted(returning->objects, "peer")));
    }
    return found;
  }
  return std::nullopt;
}

Diagnosis of_nothing(const Findings& findings) {
  const auto hiding = std::ranges::find_if(findings.missing, &Missing::hides_events);
  if (hiding != findings.missing.end()) {
    constexpr std::string_view kReasons[] = {"has no reference events", "has only bridge swaps",
                                             "starts late", "deletes a reference that is not live",
                                             "has lost lines"};
    return {"incomplete",
            Severity::kUnknown,
            compose("Cannot tell: the log {}.", kReasons[static_cast<std::size_t>(hiding->lack)]),
            {"Nothing in it points to a fault, but it cannot rule one out."},
            {}};
  }
  const std::vector<Group>& groups = findings.leaks.groups;
  if (std::ranges::any_of(
          groups, [&](const Group& group) { return has(findings, *group.process, Lack::kNoRounds); })) {
    return {"no_collection",
            Severity::kUnknown,
            "No fault found, but there is no bridge round in this log.",
            {compose("So it cannot tell whether the {} still live would be freed.",
                     counted(total_count(groups), "reference"))},
            command_line(findings.ledger, "leaks")};
  }
  Diagnosis fine{"clean", Severity::kFine, "No fault found, and nothing piles up in this log.", {}, {}};
  if (!groups.empty()) {
    fine.title = "No fault found, and no line of code holds many references.";
    fine.details.push_back(compose("The largest group that is still live is {}, {}.", what(groups[0]),
                                   holder_words(groups[0].held_by)));
    fine.next = command_line(findings.ledger, "leaks");
  }
  return fine;
}

}  // namespace

std::string storm_text(const Storm& storm) {
  std::string text = compose("{} forced full collections", grouped(storm.collections));
  if (storm.first.time != kNoTime && storm.last.time >= storm.first.time)
    text += compose(" within {}", duration_text(storm.last.time - storm.first.time));
  if (storm.rounds.judged > 0) text += compose(" freed {}", counted(storm.rounds.freed, "peer"));
  if (storm.rounds.timed > 0)
    text += compose(". Their rounds took {} in all", duration_text(storm.rounds.duration));
  return text +
         compose(". The count went from {} to {}.", grouped(storm.first_count), grouped(storm.last_count));
}

std::vector<Diagnosis> diagnose(const Findings& findings) {
  std::vector<Diagnosis> all;
  const Group* suspect = top_suspect(findings);
  for (const Incident& incident :
       std::span(findings.incidents).first(std::min(findings.incidents.size(), kMaxIncidents))) {
    if (add_incident(findings, incident, all) == suspect) suspect = nullptr;
  }
  if (findings.incidents.size() > kMaxIncidents) {
    all.push_back(
        {"more_faults",
         Severity::kFault,
         compose("The log has {}.", counted(findings.incidents.size() - kMaxIncidents, "more fault")),
         {},
         command_line(findings.ledger, "check")});
  }
  add_storm(findings, all);
  const std::optional<Diagnosis> rounds = of_idle_rounds(findings);
  // A set of peers that many rounds found unchanged is a cost, more than a leak.
  const bool is_standing = suspect && !suspect->outgrew_a_collection && suspect->held_by == Holder::kJava;
  if (suspect && !(rounds && is_standing)) all.push_back(of_group(findings, *suspect));
  if (rounds) all.push_back(*rounds);
  if (all.empty()) all.push_back(of_nothing(findings));
  return all;
}

}  // namespace heapbridge::analyzer
