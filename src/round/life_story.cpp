#include "round/life_story.h"

#include "refs/callers.h"
#include "refs/spew.h"
#include "refs/text.h"

namespace heapbridge::round {
namespace {

using refs::counters;
using refs::Strength;

refs::Reference as_weak(const Label& label) {
  return {.handle = label.handle << 2 | 3, .type = 'W'};
}

void delete_global(const Label& label, const refs::Caller& caller) {
  refs::log_deleted(Strength::kGlobal, counters.add({.global = -1}), as_global(label), caller);
}

void delete_weak(const Label& label, const refs::Caller& caller) {
  refs::log_deleted(Strength::kWeak, counters.add({.weak = -1}), as_weak(label), caller);
}

// Asking the host for a stack is the dear part of an event, and spew alone needs none.
refs::Caller program_caller() {
  return refs::is_on(refs::Topic::kGlobals) ? refs::current_caller() : refs::Caller{};
}

}  // namespace

refs::Reference as_global(const Label& label) {
  return {.handle = label.handle << 2 | 2, .type = 'G'};
}

refs::Identity identity_of(const Label& label) {
  return {.key = label.key,
          .instance = label.instance,
          .java_type = label.java_type,
          .host_type = label.host_type};
}

void count_new_peer(Slot& slot, jobject source) noexcept {
  slot.counted.store(Counted::kGlobal, std::memory_order_relaxed);
  if (!slot.label) {
    counters.add({.global = 1});
    return;
  }
  const refs::Caller caller = program_caller();  // First, so that counts reach the log nearly in order.
  refs::log_created(Strength::kGlobal, counters.add({.global = 1}), refs::reference_to(source, 'L'),
                    as_global(*slot.label), caller);
}

void name_peer(Slot& slot, std::string_view host_type, std::uint32_t instance) noexcept {
  if (!slot.label) return;
  refs::write_or_drop([&] { slot.label->host_type = host_type; });
  slot.label->instance = instance;
  refs::log_identity(as_global(*slot.label), identity_of(*slot.label));
}

void note_disposing(const Slot& slot) noexcept {
  if (!slot.label) return;
  const bool is_weak = slot.counted.load(std::memory_order_relaxed) == Counted::kWeak;
  // The stack belongs to the delete that follows, unless the bridge is to make that later.
  const std::string_view stack =
      slot.claim.load() == kUnclaimed ? std::string_view() : program_caller().stack;
  refs::log_disposing(is_weak ? as_weak(*slot.label) : as_global(*slot.label), identity_of(*slot.label),
                      stack);
}

void count_root_dropped(Slot& slot, Actor actor) noexcept {
  if (Counted global = Counted::kGlobal; !slot.counted.compare_exchange_strong(global, Counted::kNot)) return;
  if (slot.label) {
    delete_global(*slot.label,
                  actor == Actor::kProgram ? program_caller() : refs::bridge_caller(refs::kReleaseFrame));
  } else {
    counters.add({.global = -1});
  }
}

void Tally::log_move(const Label& label, Counted to) noexcept {
  if (to == Counted::kWeak) {
    const refs::Caller bridge = refs::bridge_caller(refs::kWeakenFrame);
    refs::log_created(Strength::kWeak, counters.add({.weak = 1}), as_global(label), as_weak(label), bridge);
    delete_global(label, bridge);
    return;
  }
  const refs::Caller bridge = refs::bridge_caller(refs::kStrengthenFrame);
  if (to == Counted::kGlobal) {
    refs::log_created(Strength::kGlobal, counters.add({.global = 1}), as_weak(label), as_global(label),
                      bridge);
  } else {
    refs::spew_collected(as_weak(label), identity_of(label));
  }
  delete_weak(label, bridge);
}

void Tally::log_release(Slot& slot, Counted counted) noexcept {
  const std::unique_ptr label = std::move(slot.label);
  if (counted == Counted::kGlobal) delete_global(*label, refs::bridge_caller(refs::kReleaseFrame));
  if (counted == Counted::kWeak) delete_weak(*label, refs::bridge_caller(refs::kReleaseFrame));
  if (!slot.stamp().has(Stamp::kDisposed)) refs::log_finalizing(identity_of(*label));
}

}  // namespace heapbridge::round
