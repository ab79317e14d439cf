// Process: which record goes where, and which event a stack belongs to.
#include "analyzer/ledger/process.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxStackBytes = std::size_t{256} << 10;
constexpr std::size_t kMaxReaches = 1024;

}  // namespace

void Process::apply(const Entry& entry) {
  const Record& record = entry.record;
  if (record.kind == Kind::kFrames) {
    add_frames(entry, record.text);
    return;
  }
  if ((archive_.from || archive_.to) && is_past_end(entry)) return;
  if (record.is_event()) {
    apply_event(entry);
  } else if (record.kind == Kind::kBridgeFrame) {
    confirm_swap();
    return;
  } else if (record.kind == Kind::kWeakenNote) {
    noted_for_weakening_ = record.handle;
  } else if (record.kind == Kind::kBreak) {
    close(stack_of(entry.tid));
    return;
  } else if (record.is_of_reference_log() || record.kind == Kind::kRoundMember) {
    name(entry);
  } else if (record.is_failure()) {
    close(stack_of(entry.tid));
    if (failures_.read(entry, archive_.journal.size(), archive_.names)) {
      OpenStack& stack = open_stack(entry);
      stack.failure = failures_.all().size() - 1;
      stack.takes_foreign_frames = true;
    }
  } else if (record.kind == Kind::kLinesDropped) {
    const StepId now = archive_.journal.size();
    if (census_.events > 0)
      audits_[0].add_gap({now, now, entry.position, static_cast<std::uint32_t>(record.count)});
    return;
  } else if (record.kind == Kind::kLogStart) {
    census_.is_heapbridge = true;
    rounds_.expect_reports();
    for (CountAudit& audit : audits_) audit.expect_heapbridge();
  } else {
    rounds_.read(entry, archive_.names);
    if (record.kind == Kind::kRoundReport && record.text == "exact" &&
        (record.detail == "explicit" || record.detail == "gen2"))
      note_reach(rounds_.count(), 0);
    if (record.kind == Kind::kFullCollection || record.kind == Kind::kThresholdHit)
      note_collection(census_.made);
  }

  if (rounds_.count() != last_round_seen_) {
    last_round_seen_ = rounds_.count();
    note_collection(census_.made);
  }
  if (census_.first.line == 0) census_.first = entry.position;
  census_.last = entry.position;
  census_.pid = entry.pid;
}

// A name belongs with the event before it, so a moment never falls between the two.
bool Process::is_past_end(const Entry& entry) {
  if (!entry.record.is_event() && entry.record.is_of_reference_log()) return census_.reached_end;
  const auto has_passed = [&](const Moment& moment) {
    return moment.has_passed(entry.position, archive_.start, rounds_);
  };
  if (archive_.from && !census_.baseline && !census_.reached_end && has_passed(*archive_.from))
    census_.baseline = {census_.made, printed_live(), entry.position};
  // A round's last lines come after its last verdict.
  const bool closes_round =
      entry.record.kind >= Kind::kRoundSummary && entry.record.kind <= Kind::kRoundReport;
  if (archive_.to && !census_.reached_end && !closes_round && has_passed(*archive_.to)) {
    finish();
    census_.reached_end = true;
  }
  return census_.reached_end;
}

void Process::note_collection(std::uint64_t when) {
  if (!census_.first_collection) census_.first_collection = when;
  auto& last = census_.collections;
  if (when > last[0]) last = {when, last[0], last[1]};
}

void Process::note_reach(std::uint32_t round, std::uint64_t oldest) {
  std::vector<Census::Reach>& reaches = census_.reaches;
  if (!reaches.empty() && reaches.back().round == round && reaches.back().oldest <= oldest) return;
  while (!reaches.empty() && (reaches.back().oldest >= oldest || reaches.size() == kMaxReaches))
    reaches.pop_back();
  reaches.push_back({round, oldest});
}

void Process::finish() {
  for (auto& [tid, stack] : stacks_) close(stack);
}

// Without a tid, as in a runtime's own file, all threads share one.
Process::OpenStack& Process::stack_of(std::uint32_t tid) {
  if (!last_stack_ || tid != last_tid_) {
    last_stack_ = &stacks_[tid];
    last_tid_ = tid;
  }
  return *last_stack_;
}

Process::OpenStack& Process::open_stack(const Entry& entry) {
  OpenStack& stack = stack_of(entry.tid);
  close(stack);
  stack.is_open = true;
  stack.step = ~StepId{0};
  stack.holding = 0;
  stack.failure.reset();
  stack.takes_foreign_frames = entry.foreign;
  return stack;
}

void Process::add_frames(const Entry& entry, std::string_view frames) {
  OpenStack& stack = stack_of(entry.tid);
  if (!stack.is_open || (entry.foreign && !stack.takes_foreign_frames) ||
      stack.frames.size() > kMaxStackBytes)
    return;
  stack.frames += frames;
  if (!frames.ends_with('\n')) stack.frames += '\n';
}

void Process::close(OpenStack& stack) {
  stack.is_open = false;
  if (stack.frames.empty()) return;
  const StackId id = archive_.names.add_stack(stack.frames);
  stack.frames.clear();
  if (Step* step = archive_.journal.find(stack.step); step && !step->by_bridge()) step->stack = id;
  if (stack.failure) failures_.all()[*stack.failure].stack = id;
  if (stack.holding == 0) return;
  ++census_.stacks;
  if (holdings_[stack.holding].step == stack.step) holdings_[stack.holding].stack = id;
}

}  // namespace heapbridge::analyzer
