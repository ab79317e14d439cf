// Process: the lines that say which peer a reference belongs to.
#include "analyzer/ledger/process.h"

namespace heapbridge::analyzer {
namespace {

// A constructor that runs twice does so within a few references.
constexpr std::uint64_t kOneConstruction = 16;

}  // namespace

HoldingId Process::find_any(std::uint64_t handle) const {
  const HoldingId id = holdings_.find(Table::kGlobal, handle);
  return id != 0 ? id : holdings_.find(Table::kWeak, handle);
}

void Process::name(const Entry& entry) {
  const Record& record = entry.record;
  if (record.kind == Kind::kSecondWrapper) {
    // So the two holdings with this hash are both peers, and neither has replaced the other.
    if (const HoldingId id = std::exchange(presumed_replaced_, 0);
        id != 0 && holdings_[id].hash == record.hash)
      holdings_[id].is_peer = true;
    second_wrapper_ = record.hash;
    return;
  }
  if (record.kind == Kind::kFinalizing && record.handle == 0) {
    finalize(entry);
    return;
  }
  const HoldingId id = find_any(record.handle);
  if (id == 0) {
    if (!record.has_hash) return;
    // Its creation is not in the log. A trace can still join this to the events that follow.
    Holding stranger;
    stranger.hash = record.hash;
    stranger.has_hash = true;
    stranger.type = archive_.names.add_type(record.text, record.detail);
    add_step(entry, Action::kNamed, stranger);
    return;
  }
  if (OpenStack& stack = stack_of(entry.tid); stack.holding == id) close(stack);
  identify(id, entry);
  if (record.kind != Kind::kDisposing) return;
  holdings_[id].is_disposing = true;
  if (holdings_[id].weakened_in == 0) return;
  // In a deferred round, the stack follows this line, and the delete comes later.
  open_stack(entry).step = archive_.journal.size();
  add_step(entry, Action::kDisposing, holdings_[id]);
}

void Process::identify(HoldingId id, const Entry& entry) {
  const Record& record = entry.record;
  Holding& holding = holdings_[id];
  if (record.kind == Kind::kNamed) ++census_.named;
  const bool learns_type =
      (record.kind == Kind::kNamed || holding.type == 0) && !(record.text.empty() && record.detail.empty());
  const bool learns_hash = record.has_hash && !holding.has_hash;
  holding.is_peer = true;
  if (!learns_type && !learns_hash) return;

  if (learns_type) holding.type = archive_.names.add_type(record.text, record.detail);
  if (learns_hash) {
    holding.instance = record.instance;
    holding.has_instance = record.has_instance;
    if (const HoldingId other = holdings_.set_hash(id, record.hash)) reconcile(id, other);
  }
  Step* first = archive_.journal.find(holding.step);
  if (!first) first = &add_step(entry, Action::kNamed, holding);
  first->object = holding.object;
  first->type = holding.type;
  first->hash = holding.hash;
  first->has_hash = holding.has_hash;
}

// Two live holdings have one hash: a peer was constructed twice, an object has two wrappers, or hashes
// collide.
void Process::reconcile(HoldingId id, HoldingId other) {
  Holding& later = holdings_[id];
  Holding& earlier = holdings_[other];
  if (later.type != earlier.type || later.is_inherited || earlier.weakened_in != 0) return;
  if (later.has_instance && earlier.has_instance) {
    if (later.instance != earlier.instance) return;
    holdings_.relate(id, other);
    earlier.is_abandoned = true;
    return;
  }
  // Mono does not say which .NET object it is. Time will: the earlier is abandoned if it outlives the later.
  const bool is_one_object = later.object == earlier.object;
  if (census_.is_heapbridge || second_wrapper_ == later.hash ||
      !(is_one_object || later.born - earlier.born <= kOneConstruction))
    return;

  holdings_.relate(id, other, is_one_object ? Holdings::Kinship::kCertain : Holdings::Kinship::kLikely);
  earlier.is_peer = false;
  presumed_replaced_ = other;
}

// The peer's handle is gone by now, so only its hash identifies it.
void Process::finalize(const Entry& entry) {
  const Record& record = entry.record;
  if (!record.has_hash) return;
  Holding finalized;
  finalized.hash = record.hash;
  finalized.has_hash = true;
  finalized.type = archive_.names.add_type(record.text, {});
  if (const HoldingId id = holdings_.find_by_hash(record.hash)) {
    Holding& survivor = holdings_[id];
    const bool is_same = survivor.has_instance
                             ? survivor.instance == record.instance
                             : !survivor.shares_hash && archive_.names.type(survivor.type).dotnet ==
                                                            archive_.names.type(finalized.type).dotnet;
    // heapbridge may have any number of wrappers of one object, and never abandons a reference.
    if (is_same && survivor.weakened_in == 0 && !census_.is_heapbridge) {
      survivor.is_abandoned = true;
      finalized.object = survivor.object;
    }
  }
  add_step(entry, Action::kFinalized, finalized);
}

}  // namespace heapbridge::analyzer
