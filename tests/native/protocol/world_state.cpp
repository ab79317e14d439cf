// What a search needs to know of a world: what can happen next, and whether it has been here before.
#include "fingerprint.h"
#include "world.h"

namespace heapbridge::test {
namespace {

void add(std::vector<Action>& actions, Action::Type type, unsigned first = 0, unsigned second = 0) {
  actions.push_back({type, static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)});
}

void add_each(std::vector<Action>& actions, Action::Type type, ObjectSet objects) {
  for_each(objects, [&](unsigned object) { add(actions, type, object); });
}

}  // namespace

std::vector<Action> World::possible_actions() const {
  std::vector<Action> actions;
  add_java_actions(actions);
  if (!host_is_stopped_) add_host_actions(actions);
  if (job_ != 0) {
    add(actions, Action::kStep);
    return actions;
  }
  add(actions, Action::kCollectHostExactly);
  if (!backlog_.empty()) add(actions, Action::kCatchUp);
  if ((java_.weakly_referenced.get() & ~java_.alive.get()) != 0) add(actions, Action::kHarvest);
  return actions;
}

ObjectSet World::java_reachable() const {
  return closure(java_.statics.get(), [&](unsigned object) { return java_.objects.at(object).fields.get(); });
}

void World::add_java_actions(std::vector<Action>& actions) const {
  const ObjectSet seen = java_reachable();
  add_each(actions, Action::kJavaLoad, seen & ~java_.statics.get());
  add_each(actions, Action::kDropJavaRoot, java_.statics.get());
  for (const auto& [from, to] : scenario_.new_java_edges) {
    if (contains(seen, from) && contains(seen & ~java_.objects.at(from).fields.get(), to)) {
      add(actions, Action::kJavaLink, from, to);
    }
  }
  for_each(seen, [&](unsigned from) {
    for_each(java_.objects.at(from).fields.get(),
             [&](unsigned to) { add(actions, Action::kJavaUnlink, from, to); });
  });
  if (java_.alive.get() != java_.reachable()) add(actions, Action::kCollectJava);
}

void World::add_host_actions(std::vector<Action>& actions) const {
  const ObjectSet seen = host_.reachable_from(locals_);
  const ObjectSet usable = seen & (holders_ | wrappers_) & ~disposed_;
  add_each(actions, Action::kMake, unborn_);
  if (upcall_ == kNoObject) {
    add_each(actions, Action::kBeginUpcall, java_reachable() & holders_ & ~disposed_ & ~locals_);
  } else {
    add(actions, Action::kFinishUpcall);
  }
  add_each(actions, Action::kReadWeak, host_.weak & ~seen);
  add_each(actions, Action::kLoad, seen & ~locals_);
  add_each(actions, Action::kPassToJava, usable & ~java_.statics.get());
  add_each(actions, Action::kMakeWeak, seen & scenario_.new_weak & ~host_.weak);
  add_each(actions, Action::kDispose, usable & scenario_.disposable);
  add_each(actions, Action::kDropRoot, locals_);
  for (const auto& [from, to] : scenario_.new_host_edges) {
    if (contains(seen, from) && contains(seen & ~host_.objects.at(from).fields, to))
      add(actions, Action::kLink, from, to);
  }
  for_each(seen, [&](unsigned from) {
    for_each(host_.objects.at(from).fields, [&](unsigned to) { add(actions, Action::kUnlink, from, to); });
  });

  if (backlog_.size() + (job_ == 0 ? 0 : 1) >= scenario_.backlog) return;
  const unsigned youngest = scenario_.generations ? 0 : round::kOldestGeneration;
  for (unsigned generation = youngest; generation <= round::kOldestGeneration; ++generation) {
    add(actions, Action::kCollectHost, generation);
    if (scenario_.ages_oddly == 0) continue;
    add(actions, Action::kCollectHostStaying, generation);
    add(actions, Action::kCollectHostSkipping, generation);
  }
}

// An array's number says nothing, so it is known by its elements.
std::uint64_t World::describe_java(
    ObjectSet objects) const {  // NOLINT(misc-no-recursion): arrays barely nest
  std::uint64_t hash = mix(0, objects & all_);
  for (unsigned array = 0; (objects & ~all_) >> array != 0; ++array) {
    if (!contains(objects & ~all_, array)) continue;
    hash += mix(describe_java(java_.objects.at(array).mirror.get()), java_.alive.get() >> array & 1);
  }
  return hash;
}

std::uint64_t World::describe_slot(const round::Slot& slot) const {
  const auto object_in = [](const round::Slot* in) { return only(SimulatedJava::object_of(in->weak)); };
  const round::Slot* target = slots_.find(slot.link);
  std::uint64_t flags = slot.stamp().bits() & 31;
  for (const bool flag : {slot.claim.load() != round::kUnclaimed, slot.pin.load() != nullptr,
                          slot.link != round::kNoHandle, slot.unrooted, slot.watched}) {
    flags = flags << 1 | (flag ? 1 : 0);
  }
  return mix(mix(describe_java(object_in(&slot)), flags << 2 | slot.stands_until),
             describe_java(target == nullptr ? 0 : object_in(target)));
}

std::uint64_t World::describe_bridge() const {
  std::uint64_t hash = 0;
  for (round::SlotIndex index = 0; index < slots_.size(); ++index) {
    if (slots_[index].stamp().kind() == round::Kind::kVacant) continue;
    hash += mix(describe_slot(slots_[index]), describe_java(java_.roots.at(index).get()));
  }
  return hash;
}

std::uint64_t World::describe_host() const {
  std::uint64_t hash = mix(mix(host_.alive, host_.weak), mix(locals_, upcall_));
  for_each(host_.alive, [&](unsigned id) {
    const SimulatedHost::Object& object = host_.objects.at(id);
    hash = mix(hash, object.fields << 2 | static_cast<unsigned>(object.generation));
  });
  return mix(mix(hash, unborn_), disposed_ << 1 | (host_is_stopped_ ? 1 : 0));
}

std::uint64_t World::fingerprint() const {
  std::uint64_t hash = mix(mix(describe_host(), describe_bridge()), job_);
  for (const std::uint64_t decision : backlog_) hash = mix(hash, decision);
  hash = mix(mix(hash, java_.statics.get()), describe_java(java_.alive.get()));
  for_each(java_.alive.get() & all_, [&](unsigned id) {
    const SimulatedJava::Object& object = java_.objects.at(id);
    hash = mix(mix(hash, object.fields.get() << 8 | static_cast<unsigned>(object.pins.load())),
               describe_java(object.mirror.get()));
  });
  return hash;
}

}  // namespace heapbridge::test
