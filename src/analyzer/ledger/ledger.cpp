#include "analyzer/ledger/ledger.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxProcesses = 10'000;

// Any Android app prints these, so they do not make a process worth following.
bool is_commonplace(Kind kind) {
  return kind == Kind::kFrames || kind == Kind::kBreak || kind == Kind::kJavaCollection ||
         kind == Kind::kLinesDropped;
}

}  // namespace

Ledger::Ledger(const Scope& scope, std::vector<std::string> input_names)
    : pid_(scope.pid),
      input_names_(std::move(input_names)),
      archive_{{}, Journal(scope.history), scope.from, scope.to} {}

void Ledger::read(EntryStream& entries) {
  Process* process = nullptr;
  RunId run = 0;
  for (Entry entry; entries.next(entry);) {
    if (!process || entry.run != run) {
      process = process_for(entry);
      run = entry.run;
      if (!process) continue;
    }
    if (archive_.start == kNoTime) archive_.start = entry.position.time;
    process->apply(entry);
  }
  for (Process& each : processes_) each.finish();
  check_scope();
}

Process* Ledger::process_for(const Entry& entry) {
  if (const auto found = by_run_.find(entry.run); found != by_run_.end()) return found->second;
  if (is_commonplace(entry.record.kind)) return nullptr;
  if (pid_ && entry.pid != 0 && entry.pid != *pid_) {
    if (other_pids_.size() < 20) other_pids_.insert(entry.pid);
    return nullptr;
  }
  if (processes_.size() == kMaxProcesses)
    throw InputError("the log has over 10,000 runs of processes; choose one with --pid");
  return by_run_[entry.run] =
             &processes_.emplace_back(static_cast<std::uint32_t>(processes_.size()), archive_);
}

void Ledger::check_scope() const {
  const auto any = [&](auto predicate) { return std::ranges::any_of(processes_, predicate); };
  if (pid_ && !any([&](const Process& process) { return process.census().pid == *pid_; })) {
    std::string message = "the log has nothing from pid " + std::to_string(*pid_);
    for (const std::uint32_t pid : other_pids_)
      message += (pid == *other_pids_.begin() ? "; it has pid " : ", ") + std::to_string(pid);
    throw InputError(message + (other_pids_.empty() ? "; it names no pids, so leave out --pid" : ""));
  }
  if (processes_.empty()) return;

  for (const std::optional<Moment>& moment : {archive_.from, archive_.to}) {
    if (!moment || moment->unit == Moment::Unit::kLine) continue;
    if (moment->unit != Moment::Unit::kRound) {
      if (archive_.start == kNoTime)
        throw InputError("the log has no times, so use line:N or round:N in place of " + moment->text);
    } else if (!any([&](const Process& process) {
                 return process.rounds().count() >= moment->value || process.census().reached_end;
               })) {
      throw InputError("the log ends before " + moment->text + "; heapbridge rounds lists its rounds");
    }
  }
  const auto has_baseline = [&](const Process& process) {
    const bool ends_with_round =
        archive_.from->unit == Moment::Unit::kRound && process.rounds().count() == archive_.from->value;
    return process.census().baseline || ends_with_round;
  };
  if (archive_.from && !any(has_baseline))
    throw InputError("--from " + archive_.from->text + " is after " + (archive_.to ? "--to or " : "") +
                     "the end of the log");
}

}  // namespace heapbridge::analyzer
