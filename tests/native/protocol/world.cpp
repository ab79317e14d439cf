// What the world's actors do, and the promises that must hold whatever they do.
#include "world.h"

#include <utility>

#include "fingerprint.h"
#include "round/peers.h"
#include "support/error.h"

namespace heapbridge::test {

using round::RoundKind;

World::World(const Scenario& scenario)
    : scenario_(scenario), mirror_view_(java_, [this](std::uint64_t step) {
        job_ = mix(job_, step);
        interruptible_ ? play_until_step() : check_safety();
      }) {
  for (unsigned object = 0; object < scenario.objects.size(); ++object) {
    all_ |= only(object);
    if (scenario.objects[object] == 'H') holders_ |= only(object);
    if (scenario.objects[object] == 'W') wrappers_ |= only(object);
  }
  // Reserve the objects' numbers in Java, so that arrays get higher ones.
  java_.reserved = all_;
  java_.taken.set(all_);
  java_.has_room_for_arrays = !scenario.java_is_full;
  unborn_ = all_;
  for_each(all_ & ~scenario.unborn, [&](unsigned object) { make(object); });
  locals_ = scenario.host_roots;
  host_.weak = scenario.weak;
  java_.statics.set(scenario.java_roots);
  for (const auto& [from, to] : scenario.host_edges) host_.objects.at(from).fields |= only(to);
  for (const auto& [from, to] : scenario.java_edges) java_.objects.at(from).fields.add(only(to));
}

void World::make(unsigned object) {
  unborn_ &= ~only(object);
  host_.alive |= only(object);
  host_.objects.at(object).generation = scenario_.generations ? 0 : round::kOldestGeneration;
  locals_ |= only(object);
  if (!contains(holders_ | wrappers_, object)) return;
  const ObjectSet taken = java_.taken.get();
  java_.taken.set(~only(object));
  host_.objects.at(object).peer =
      java_.add_peer(slots_, contains(holders_, object) ? round::Kind::kHolder : round::Kind::kWrapper);
  java_.taken.set(taken);
}

void World::play(std::span<const Action> script, const std::function<bool()>& at_end) {
  script_ = script;
  at_end_ = &at_end;
  play_until_step();
  if (checks_progress_ && violation_.empty()) check_progress();
}

// Once the script has run out, the mirror's thread finishes its job undisturbed.
void World::play_until_step() {
  check_safety();
  while (!script_.empty()) {
    const Action action = script_.front();
    script_ = script_.subspan(1);
    if (action.type == Action::kStep) return;
    if (catch_errors([&] { perform(action); }) != HEAPBRIDGE_OK)
      require(false, "a reachable peer is unusable");
    check_safety();
  }
  if (at_end_ != nullptr) checks_progress_ = (*std::exchange(at_end_, nullptr))() && job_ == 0;
}

void World::perform(Action action) {
  if (job_ == 0) interruptible_ = scenario_.interrupts_all || action.type == Action::kCatchUp;
  const unsigned object = action.first;
  const ObjectSet subject = only(object);
  const ObjectSet target = only(action.second);
  switch (action.type) {
    case Action::kMake:
      make(object);
      return;
    case Action::kBeginUpcall:
      upcall_ = object;
      java_.stacks.set(subject);
      take_upcall_step(true);
      return;
    case Action::kFinishUpcall:
      take_upcall_step(false);
      if (!contains(disposed_, upcall_)) locals_ |= only(upcall_);
      java_.stacks.set(0);
      upcall_ = kNoObject;
      return;
    case Action::kReadWeak:
    case Action::kLoad:
      locals_ |= subject;
      return;
    case Action::kPassToJava:
      rescue(object);
      [[fallthrough]];
    case Action::kJavaLoad:
      java_.statics.add(subject);
      return;
    case Action::kLink:
      host_.objects.at(object).fields |= target;
      return;
    case Action::kJavaLink:
      java_.objects.at(object).fields.add(target);
      return;
    case Action::kMakeWeak:
      host_.weak |= subject;
      return;
    case Action::kDispose:
      disposed_ |= subject;
      round::dispose(program_view_, slots_, host_.objects.at(object).peer);
      return;
    case Action::kDropRoot:
      locals_ &= ~subject;
      return;
    case Action::kDropJavaRoot:
      java_.statics.remove(subject);
      return;
    case Action::kUnlink:
      host_.objects.at(object).fields &= ~target;
      return;
    case Action::kJavaUnlink:
      java_.objects.at(object).fields.remove(target);
      return;
    case Action::kCollectHost:
      collect_host(action.first, RoundKind::kDeferred);
      return;
    case Action::kCollectHostStaying:
      collect_host(action.first, RoundKind::kDeferred, {.stay = scenario_.ages_oddly, .skip = 0});
      return;
    case Action::kCollectHostSkipping:
      collect_host(action.first, RoundKind::kDeferred, {.stay = 0, .skip = scenario_.ages_oddly});
      return;
    case Action::kCollectHostExactly:
      collect_exactly();
      return;
    case Action::kCollectJava:
      java_has_collected_ = true;
      java_.collect();
      return;
    case Action::kCatchUp:
      catch_up();
      return;
    case Action::kHarvest:
      job_ = mix(describe_bridge(), Action::kHarvest);
      rounds_.harvest(mirror_view_);
      job_ = 0;
      return;
    case Action::kStep:
      return;
  }
}

// An upcall loads the host object, which roots it (see collect_host), and then rescues it.
void World::take_upcall_step(bool first) {
  if (first == scenario_.rescues_before_loading && !contains(disposed_, upcall_)) rescue(upcall_);
}

void World::rescue(unsigned object) {
  round::rescue(program_view_, round::live_slot(slots_, host_.objects.at(object).peer), statistics_);
}

void World::catch_up() {
  job_ = mix(describe_bridge(), Action::kCatchUp);
  for (const std::uint64_t decision : std::exchange(backlog_, {})) job_ = mix(job_, decision);
  rounds_.catch_up(mirror_view_);
  job_ = 0;
}

void World::collect_host(int generation, RoundKind kind, SimulatedHost::Ageing ageing) {
  host_.roots = locals_ | (scenario_.rescues_before_loading ? 0 : only(upcall_));
  const ObjectSet alive = host_.alive;
  const std::uint64_t bridge = describe_bridge();
  const std::uint64_t news = rounds_.ended_collections();
  host_.collect(rounds_, generation, kind, ageing);
  if (rounds_.ended_collections() == news) return;

  std::uint64_t decision = mix(mix(bridge, describe_bridge()), mix(alive, host_.walked));
  decision = mix(mix(decision, host_.weak & host_.walked), generation == round::kOldestGeneration ? 1 : 0);
  for_each(host_.walked, [&](unsigned object) { decision = mix(decision, host_.objects.at(object).fields); });
  backlog_.push_back(decision);
}

void World::collect_exactly() {
  // A wrapper that no holder reaches keeps its root until it is gone, which is after the round.
  const ObjectSet lone_wrappers =
      wrappers_ & host_.alive & ~host_.reachable_from(holders_ & ~disposed_ & host_.alive);
  const Reach expected = reach(lone_wrappers);
  java_has_collected_ = (holders_ & host_.alive & ~java_.alive.get()) != 0;

  host_is_stopped_ = true;
  collect_host(round::kOldestGeneration, RoundKind::kExact);
  host_is_stopped_ = false;
  // What hung on a holder that Java collected before the round is such a wrapper too.
  if (scenario_.java_is_full || java_has_collected_) return;
  require((host_.alive & ~expected.host) == 0, "an exact round left garbage");
}

World::Reach World::reach(ObjectSet extra_host_roots) const {
  // The Java halves are numbered from 32.
  const ObjectSet paired = (holders_ | wrappers_) & ~disposed_;
  const ObjectSet java_roots = java_.statics.get() | java_.stacks.get();
  const ObjectSet host_roots =
      locals_ | extra_host_roots | (scenario_.rescues_before_loading ? 0 : only(upcall_));
  const ObjectSet both = closure(host_roots | java_roots << 32, [&](unsigned node) {
    if (node < 32) return host_.objects.at(node).fields | (only(node) & paired) << 32;
    return java_.objects.at(node - 32).fields.get() << 32 | (only(node - 32) & paired & holders_);
  });
  return {.host = both & all_, .java = both >> 32};
}

void World::check_safety() {
  if (!script_.empty()) return;  // A shorter script has been here.
  const Reach reachable = reach();
  require((reachable.host & ~host_.alive) == 0, "the host collected a reachable object");
  require((reachable.java & ~(java_.reachable() & java_.alive.get())) == 0,
          "Java could collect a reachable object");
  for_each(reachable.host & host_.alive & (holders_ | wrappers_) & ~disposed_, [&](unsigned object) {
    const round::Slot* slot = slots_.find(host_.objects.at(object).peer);
    require(slot != nullptr && slot->stamp().is_live_peer(), "a reachable peer was freed");
  });
}

// Left alone, ordinary collections must free all garbage that no weak door holds; an exact round the rest.
void World::check_progress() {
  if (upcall_ != kNoObject) perform({.type = Action::kFinishUpcall});
  const auto settle = [&] {
    for (std::size_t pass = 0; pass <= scenario_.objects.size(); ++pass) {
      collect_host(round::kOldestGeneration, RoundKind::kDeferred);
      catch_up();
      java_.collect();
      rounds_.harvest(mirror_view_);
      const Reach reachable = reach();
      if (host_.alive == reachable.host && (java_.alive.get() & all_) == reachable.java) return true;
    }
    return false;
  };
  java_.has_room_for_arrays = true;
  if (scenario_.java_is_full) collect_exactly();
  if (!settle()) {
    require(host_.weak != 0, "deferred rounds never freed some garbage");
    collect_exactly();
    require(settle(), "garbage outlived an exact round");
  }

  locals_ = 0;
  java_.statics.set(0);
  host_.weak = 0;
  require(settle(), "garbage outlived the last root");
  require(statistics_.get(&round::Counters::slots) == 0 && statistics_.get(&round::Counters::peers) == 0 &&
              java_.alive.get() == 0 && java_.weakly_referenced.get() == 0,
          "a slot, a pin or an array leaked");
  require(rounds_.retention().undecided == 0 && rounds_.retention().freed == 0, "pacing's totals drifted");
}

void World::require(bool condition, const char* promise) {
  if (!condition && violation_.empty()) violation_ = promise;
}

}  // namespace heapbridge::test
