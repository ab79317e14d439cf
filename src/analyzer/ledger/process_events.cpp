// Process: creates and deletes, and the swaps that the bridge makes of them.
#include "analyzer/ledger/process.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxLocals = 1 << 16;

// The managed finalizer thread has a capital.
bool says_bridge(const Record& event) {
  return event.text == "finalizer" || event.detail.starts_with("take_");
}

}  // namespace

void Process::apply_event(const Entry& entry) {
  const Record& record = entry.record;
  const auto table = static_cast<std::size_t>(record.table);
  const bool creates = record.kind == Kind::kCreate;
  ++(creates ? census_.created : census_.deleted)[table];
  census_.through_logcat = entry.wrapped;
  if (record.table == Table::kLocal) {
    apply_local(entry);
  } else {
    if (census_.events == 0) audits_[1 - table].start_at(record.other_count);
    audits_[table].observe(entry, archive_.journal.size());
    census_.last_printed[table] = record.count;
    census_.last_printed[1 - table] = record.other_count;
    creates ? create(entry) : destroy(entry);
    census_.peak[table] = std::max<std::uint64_t>(census_.peak[table], holdings_.count(record.table));
    timeline_.add({entry.position, ++census_.events, audits_[0].count(), audits_[1].count()});
  }
  if (record.detail.starts_with("at ")) add_frames(entry, record.detail);
}

void Process::create(const Entry& entry) {
  const Record& record = entry.record;
  const Holding unknown;
  const bool is_noted = std::exchange(noted_for_weakening_, 0) == record.source && record.source != 0;
  if (record.table == Table::kWeak && (says_bridge(record) || is_noted)) {
    weaken(entry.position, record.source, record.handle, add_step(entry, Action::kWeakened, unknown));
    return;
  }

  // A local's value says nothing: the same few come round all the time.
  const Table source_table = record.source_letter == 'W' ? Table::kWeak : Table::kGlobal;
  const bool is_typed = record.source_letter == 'G' || record.source_letter == 'W';
  HoldingId source = record.source_letter == 'L' ? 0 : holdings_.find(source_table, record.source);
  if (source == 0 && !is_typed && record.source_letter != 'L' && holdings_.count(Table::kWeak) > 0)
    source = holdings_.find(Table::kWeak, record.source);
  const bool from_weak = source != 0 ? holdings_[source].weakened_in != 0 &&
                                           holdings_.find(Table::kWeak, record.source) == source
                                     : source_table == Table::kWeak && says_bridge(record);
  if (record.table == Table::kGlobal && from_weak) {
    survive(entry, source);
    return;
  }

  OpenStack& stack = open_stack(entry);
  if (source == 0 && is_typed) {
    if (const auto earlier = archive_.journal.last_delete(index_, source_table, record.source))
      suspect(FailureKind::kUseAfterDelete, entry, source_table, record.source, *earlier);
  }
  const HoldingId id = add_holding(entry.position, archive_.journal.size());
  ++census_.made;
  if (source != 0) {
    holdings_.relate(id, source);
    holdings_[id].type = holdings_[source].type;
  }
  stack.holding = id;
  stack.step = archive_.journal.size();
  add_step(entry, source != 0 ? Action::kCopied : Action::kCreated, holdings_[id]);
  if (record.table == Table::kWeak) possible_swap_ = {stack.step, record.source, record.handle};
  attach(id, record.table, record.handle, entry.position);
}

void Process::confirm_swap() {
  if (!possible_swap_) return;
  const PossibleSwap swap = *possible_swap_;
  possible_swap_.reset();
  Step* step = archive_.journal.find(swap.step);
  if (!step || swap.step + 1 != archive_.journal.size()) return;
  holdings_.remove(holdings_.detach(Table::kWeak, swap.weak));
  --census_.made;
  weaken(step->position(), swap.source, swap.weak, *step);
}

void Process::weaken(const Position& position, std::uint64_t source, std::uint64_t weak, Step& step) {
  HoldingId id = holdings_.find(Table::kGlobal, source);
  if (id == 0) {
    id = add_holding(position, archive_.journal.size() - 1);
    holdings_[id].is_inherited = true;
    inherited_swap_ = {source, holdings_[id].object};
  }
  Holding& holding = holdings_[id];
  holding.weakened_in = rounds_.weaken(position);
  if (holding.survived_in != 0) note_reach(holding.weakened_in, holding.born);
  holding.is_peer = true;
  holding.is_abandoned = false;
  holdings_.note_peer_gone(holding);
  ++census_.swaps;
  step.action = Action::kWeakened;
  step.round = holding.weakened_in;
  step.object = holding.object;
  step.type = holding.type;
  step.hash = holding.hash;
  step.has_hash = holding.has_hash;
  attach(id, Table::kWeak, weak, position);
}

void Process::survive(const Entry& entry, HoldingId id) {
  if (id == 0) {
    id = add_holding(entry.position, archive_.journal.size());
    holdings_[id].is_inherited = holdings_[id].is_peer = true;
    inherited_swap_ = {entry.record.source, holdings_[id].object};
  }
  Holding& holding = holdings_[id];
  Tally& tally = holdings_.tally(holding);
  ++tally.survivals;
  tally.survivors += holding.survived_in == 0 ? 1 : 0;
  holding.survived_in = rounds_.decide(std::exchange(holding.weakened_in, 0), false, entry.position);
  ++census_.swaps;
  add_step(entry, Action::kSurvived, holding).round = holding.survived_in;
  attach(id, Table::kGlobal, entry.record.handle, entry.position);
}

void Process::destroy(const Entry& entry) {
  const Record& record = entry.record;
  const HoldingId id = holdings_.detach(record.table, record.handle);
  if (id == 0) {
    destroy_unknown(entry);
    return;
  }
  Holding& holding = holdings_[id];
  if (holding.is_live()) {
    ++census_.swaps;
    add_step(entry, Action::kSwappedOut, holding).round = rounds_.count();
    return;
  }

  const std::uint32_t round = record.table == Table::kWeak ? holding.weakened_in : 0;
  if (round != 0) {
    ++census_.swaps;
    rounds_.decide(round, !holding.is_disposing, entry.position);
    if (!holding.is_disposing) census_.last_round_freed = std::max(census_.last_round_freed, round);
    add_step(entry, holding.is_disposing ? Action::kSwappedOut : Action::kCollected, holding).round = round;
  } else {
    open_stack(entry).step = archive_.journal.size();
    add_step(entry, holding.is_disposing ? Action::kDisposed : Action::kDeleted, holding);
  }
  // heapbridge frees a wrapper with no round, once a collection has found it dead.
  const bool released = round == 0 && census_.is_heapbridge && !holding.is_disposing && says_bridge(record);
  if (released) census_.collections[0] = std::max(census_.collections[0], holding.born + 1);
  end(id, round != 0 || released);
}

void Process::destroy_unknown(const Entry& entry) {
  const Record& record = entry.record;
  Holding stranger;
  if (inherited_swap_.second != 0 && inherited_swap_.first == record.handle) {
    stranger.object = std::exchange(inherited_swap_, {}).second;
    ++census_.swaps;
    add_step(entry, Action::kSwappedOut, stranger).round = rounds_.count();
    return;
  }
  ++census_.unmatched_deletes;
  const auto earlier =
      record.handle == 0 ? std::nullopt : archive_.journal.last_delete(index_, record.table, record.handle);
  if (!earlier && record.handle != 0 && archive_.journal.has_dropped_steps() && !census_.doubtful_delete)
    census_.doubtful_delete = {record.handle, entry.position};
  OpenStack& stack = open_stack(entry);
  // A loop that deletes one handle again and again is one fault.
  if (earlier && archive_.journal.find(*earlier)->action != Action::kDeletedAgain)
    suspect(FailureKind::kDoubleDelete, entry, record.table, record.handle, *earlier);
  const Step* first_delete = earlier ? archive_.journal.find(*earlier) : nullptr;
  stranger.object = first_delete ? first_delete->object : ++archive_.objects;
  stack.step = archive_.journal.size();
  add_step(entry, earlier ? Action::kDeletedAgain : Action::kDeleted, stranger);
}

// Locals die unlogged when their native frame returns, so they are followed only to explain a crash.
void Process::apply_local(const Entry& entry) {
  const Record& record = entry.record;
  const std::uint64_t key = record.handle ^ (std::uint64_t{record.thread} << 48);
  Holding local;
  open_stack(entry).step = archive_.journal.size();
  if (record.kind == Kind::kCreate) {
    local.object = ++archive_.objects;
    if (locals_.size() == kMaxLocals) locals_.clear();
    locals_[key] = archive_.journal.size();
    add_step(entry, Action::kCreated, local);
    return;
  }
  const auto found = locals_.find(key);
  const Step* made = found == locals_.end() ? nullptr : archive_.journal.find(found->second);
  local.object = made ? made->object : ++archive_.objects;
  locals_.erase(key);
  add_step(entry, Action::kDeleted, local);
}

HoldingId Process::add_holding(const Position& position, StepId step) {
  const HoldingId id = holdings_.add();
  Holding& holding = holdings_[id];
  holding.step = step;
  holding.born = census_.made;
  holding.position = position;
  holding.object = ++archive_.objects;
  return id;
}

void Process::attach(HoldingId id, Table table, std::uint64_t handle, const Position& position) {
  const HoldingId previous = holdings_.attach(id, table, handle);
  if (previous == 0) return;
  // The handle was reused, so its delete is missing.
  const StepId now = archive_.journal.size();
  audits_[static_cast<std::size_t>(table)].add_gap({now, now, position, 0});
  if (holdings_[previous].is_live()) return;
  Entry lost;
  lost.record.table = table;
  lost.record.handle = handle;
  lost.position = position;
  add_step(lost, Action::kLost, holdings_[previous]);
  end(previous, false);
}

void Process::end(HoldingId id, bool collected) {
  const Holding& holding = holdings_[id];
  if (holding.is_peer) holdings_.note_peer_gone(holding);
  Tally& tally = holdings_.tally(holding);
  ++tally.ended;
  tally.collected += collected ? 1 : 0;
  tally.lifetimes += census_.made - holding.born;
  if (census_.baseline && holding.born < census_.baseline->made && !holding.is_inherited)
    ++tally.ended_from_baseline;
  holdings_.remove(id);
}

Step& Process::add_step(const Entry& entry, Action action, const Holding& holding) {
  const Record& record = entry.record;
  Step& step = archive_.journal.append();
  step = {.handle = record.handle,
          .time = entry.position.time,
          .line = entry.position.line,
          .object = holding.object,
          .stack = 0,
          .hash = holding.hash,
          .type = holding.type,
          .thread = 0,
          .process = index_,
          .input = static_cast<std::uint8_t>(entry.position.input),
          .action = action,
          .table = record.table,
          .has_hash = holding.has_hash};
  if (record.is_event() && !step.by_bridge())
    step.thread = archive_.names.add_thread(record.text, record.thread);
  return step;
}

// The event's stack must be open already.
void Process::suspect(FailureKind kind, const Entry& entry, Table table, std::uint64_t handle,
                      StepId earlier) {
  Failure failure;
  failure.kind = kind;
  failure.position = entry.position;
  failure.step = archive_.journal.size();
  failure.table = table;
  failure.handle = handle;
  failure.earlier_delete = earlier;
  if (failures_.add(std::move(failure))) stack_of(entry.tid).failure = failures_.all().size() - 1;
}

}  // namespace heapbridge::analyzer
