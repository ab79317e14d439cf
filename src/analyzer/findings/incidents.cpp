
#include "analyzer/findings/findings.h"
#include "analyzer/findings/words.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxTraced = 20;

std::string title_of(const Failure& failure) {
  const std::string_view table = table_name(failure.table);
  const std::string type = failure.type.empty() ? "object" : failure.type;
  const std::string hash = failure.hash ? compose(" (hash {})", hex(*failure.hash)) : "";
  switch (failure.kind) {
    case FailureKind::kOverflow:
      return compose("The app crashed with a {} reference table overflow, at {} references.", table,
                     grouped(failure.limit));
    case FailureKind::kUseAfterDelete:
      return compose("Use after delete: the {} reference {} was used after it was deleted.", table,
                     hex(failure.handle));
    case FailureKind::kDoubleDelete:
      return compose("Double delete: the {} reference {} was deleted twice.", table, hex(failure.handle));
    case FailureKind::kObjectDisposed:
      return compose("ObjectDisposedException: the app used a disposed {}{}.", type, hash);
    default:
      return compose("Unable to activate: Java called a {}{} that has no .NET peer.", type, hash);
  }
}

void explain_dump(const Failure& failure, std::vector<std::string>& lines) {
  if (failure.dump.empty()) return;
  const DumpRow& most = *std::ranges::max_element(failure.dump, {}, &DumpRow::references);
  lines.push_back(
      compose("In the table's dump, {} references are to {}.", grouped(most.references), most.type));
  if (most.objects > 0 && most.references >= 2 * most.objects) {
    lines.back() += compose(
        " Those are duplicates: they refer to only {}, so some code takes a new reference to the same object "
        "each time, and never deletes it.",
        counted(static_cast<std::uint64_t>(most.objects), "unique instance"));
  }
}

void explain_locals(const Findings& findings, std::vector<std::string>& lines) {
  boost::unordered_flat_map<StackId, std::uint64_t> counts;
  std::pair<std::uint64_t, StackId> most;
  for (const Process* process : findings.processes) {
    for (const auto& [handle, id] : process->live_locals()) {
      const Step* step = findings.ledger.archive().journal.find(id);
      if (step && step->stack != 0) most = std::max(most, {++counts[step->stack], step->stack});
    }
  }
  if (most.first > 1)
    lines.push_back(compose("{} that were never deleted came from {}.", counted(most.first, "local"),
                            findings.stacks.site(most.second).brief()));
  lines.emplace_back(
      "A local reference lasts until its native call returns. Delete each one in the loop that makes them, "
      "with DeleteLocalRef or JniHandleOwnership.TransferLocalRef.");
}

std::vector<std::string> explanation_of(const Findings& findings, const Incident& incident) {
  const Failure& failure = *incident.failure;
  std::vector<std::string> lines;
  if (failure.kind == FailureKind::kOverflow) {
    explain_dump(failure, lines);
    if (failure.table == Table::kLocal) explain_locals(findings, lines);
    return lines;
  }
  lines = explain(findings.ledger, *incident.process, failure, incident.stories);
  if (lines.empty()) {
    lines.emplace_back(findings.ledger.archive().journal.is_whole()
                           ? "The log does not show what happened to it before."
                           : "What happened to it is further back than a summary looks.");
  }
  if (const Frame site = findings.stacks.site(failure.stack); !site.empty()) {
    const char* lead = failure.kind == FailureKind::kDoubleDelete ? "It was deleted again by"
                       : failure.earlier_delete                   ? "It was then used by"
                                                                  : "The exception came from";
    lines.push_back(compose("{} {}.", lead, site.brief()));
  }
  return lines;
}

}  // namespace

std::vector<Incident> find_incidents(const Findings& findings) {
  std::vector<Incident> incidents;
  for (const Process* process : findings.processes) {
    for (const Failure* failure : proven_failures(*process))
      incidents.push_back({process, failure, title_of(*failure), {}, {}});
  }
  // What killed the app matters more than an exception that it may have caught.
  std::ranges::stable_partition(incidents, [](const Incident& each) {
    return each.failure->kind <= FailureKind::kUseAfterDelete && !each.failure->earlier_delete;
  });

  const std::span traced = std::span(incidents).first(std::min(incidents.size(), kMaxTraced));
  std::vector<Query> queries;
  for (const Incident& incident : traced) {
    if (incident.failure->kind != FailureKind::kOverflow)
      queries.push_back(query_for(*incident.process, *incident.failure));
  }
  const std::vector<Matches> matches = find_lives(findings.ledger, queries);
  auto found = matches.begin();
  for (Incident& incident : traced) {
    if (incident.failure->kind != FailureKind::kOverflow) {
      for (const Life& life : found++->lives)
        incident.stories.push_back(tell(findings.ledger, findings.stacks, life));
    }
    incident.explanation = explanation_of(findings, incident);
  }
  return incidents;
}

std::string_view failure_id(FailureKind kind) {
  constexpr std::string_view kIds[] = {"overflow", "use_after_delete", "double_delete", "object_disposed",
                                       "activation_failed"};
  return kIds[static_cast<std::size_t>(kind)];
}

}  // namespace heapbridge::analyzer
