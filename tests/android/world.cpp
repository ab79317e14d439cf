#include "world.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "round_arguments.h"
#include "runtime.h"

namespace heapbridge::test {
namespace {

constexpr std::uint8_t kUntouched = 0xa5;

// Checks that no reference is deleted while a control block still shows it.
class PublicationCheck {
 public:
  void watch(const World::Block& block) { owners_[block.handle] = &block; }

  void before_delete(jobject reference) {
    const std::scoped_lock lock(mutex_);
    const auto found = owners_.find(reference);
    if (found == owners_.end()) return;
    const World::Block& block = *found->second;
    EXPECT_NE(block.handle, reference) << "A handle was deleted before its successor was published.";
    if (block.handle == nullptr) return;
    EXPECT_EQ(art::kind_of(block.handle), block.handle_type);
    owners_[block.handle] = &block;
  }

 private:
  std::mutex mutex_;
  std::unordered_map<jobject, const World::Block*> owners_;
};

}  // namespace

World::World()
    : census_(art::census()), globals_(runtime::globals()), weak_globals_(runtime::weak_globals()) {}

World::~World() {
  for (const Peer peer : alive()) dispose(peer);
  java::clear_roots();
  runtime::instead_of_gc = {};
  check_counts();
}

World::Component World::add_component(const std::vector<java::Kind>& members) {
  std::vector<Peer>& added = components_.emplace_back();
  for (const java::Kind kind : members) {
    Block block{.handle = java::new_node(kind, static_cast<int>(peers_.size())),
                .handle_type = JNIGlobalRefType,
                .rest = {}};
    block.rest.fill(kUntouched);
    runtime::count_created(block.handle);
    added.push_back(peers_.size());
    peers_.push_back({.block = block, .component = components_.size() - 1, .kind = kind});
  }
  return components_.size() - 1;
}

void World::pad_with_edges() {
  const Component source = add_component({});
  const Component target = add_component({});
  for (int i = 0; i < 128; ++i) add_reference(source, target);
}

void World::refer_in_java(Peer source, Peer target) {
  java::refer(block(source).handle, block(target).handle);
  peers_[source].java_references.push_back(target);
}

void World::root(Peer peer) {
  java::root(block(peer).handle);
  peers_[peer].is_rooted = true;
}

void World::clear_roots() {
  java::clear_roots();
  for (State& peer : peers_) peer.is_rooted = false;
}

void World::set_habit(Peer peer, java::Habit habit) {
  java::set_habit(block(peer).handle, habit);
  peers_[peer].habit = habit;
}

void World::dispose(Peer peer) {
  jobject handle = std::exchange(block(peer).handle, nullptr);
  const bool is_weak = block(peer).handle_type == JNIWeakGlobalRefType;
  runtime::count_deleted(handle, is_weak);
  is_weak ? java::env()->DeleteWeakGlobalRef(handle) : java::env()->DeleteGlobalRef(handle);
}

std::string World::run(const Round& round) {
  auto arguments = std::make_unique<driver::RoundArguments>();
  PublicationCheck publication;
  std::vector<std::size_t> sizes;
  for (Component component = 0; component < components_.size(); ++component) {
    const std::vector<Peer> live = live_members(component);
    for (const Peer peer : live) {
      arguments->add_peer(&block(peer), /*identity_hash=*/42);  // Hashes may collide, so these all do.
      publication.watch(block(peer));
    }
    arguments->end_component();
    sizes.push_back(live.size());
  }
  for (const auto& [source, target] : references_) arguments->add_reference(source, target);
  heapbridge_cross_references* posted = arguments->get();
  if (round.spoil) round.spoil(*posted);

  art::set_hooks({.before_call = round.before_call,
                  .before_delete = [&](jobject reference) { publication.before_delete(reference); }});
  const auto finished = [&] {
    round.finished();
    arguments.reset();  // As the runtime does.
  };
  testing::internal::CaptureStderr();
  if (round.bridge != nullptr) {
    // The baseline counts nothing, so do that for it.
    const Peers before = alive();
    round.bridge->run(posted, {.started = round.started, .finished = finished});
    for (std::size_t dead = before.size() - alive().size(); dead > 0; --dead)
      runtime::count_deleted(nullptr, false);
    art::set_hooks({});
    for (State& peer : peers_) peer.block.rest.fill(kUntouched);
  } else {
    runtime::bridge().run(posted, {.started = round.started, .finished = finished});
    heapbridge_cross_references empty{};
    runtime::bridge().run(&empty, {.started = [] { art::set_hooks({}); }});
    runtime::settle();
  }
  std::string printed = testing::internal::GetCapturedStderr();
  check_peers(round, sizes);
  check_counts();
  return printed;
}

void World::check_peers(const Round& round, const std::vector<std::size_t>& sizes) const {
  for (Component component = 0; component < components_.size(); ++component) {
    const std::size_t survivors = live_members(component).size();
    ASSERT_TRUE(survivors == 0 || survivors == sizes[component])
        << "Part of component " << component << " died.";
  }
  for (Peer peer = 0; peer < peers_.size(); ++peer) {
    const Block& block = peers_[peer].block;
    ASSERT_EQ(std::ranges::count(block.rest, kUntouched), std::ssize(block.rest));
    if (block.handle == nullptr) continue;
    ASSERT_EQ(art::kind_of(block.handle), block.handle_type);
    if (round.allows_leftovers && block.handle_type == JNIWeakGlobalRefType) continue;
    ASSERT_EQ(java::id_of(block.handle), static_cast<int>(peer));
    if (round.allows_leftovers) continue;
    ASSERT_EQ(block.handle_type, JNIGlobalRefType);
    ASSERT_EQ(java::mirrored_edges(block.handle), 0) << "Peer " << peer << " kept its edges.";
  }
}

void World::check_counts() const {
  int globals = 0;
  int weak_globals = 0;
  for (const State& peer : peers_) {
    if (peer.block.handle != nullptr) ++(peer.block.handle_type == JNIGlobalRefType ? globals : weak_globals);
  }
  EXPECT_EQ(runtime::globals(), globals_ + globals);
  EXPECT_EQ(runtime::weak_globals(), weak_globals_ + weak_globals);
  const art::Census now = art::census();
  EXPECT_EQ(now.locals, 0);
  EXPECT_EQ(now.pending_exceptions, 0);
  EXPECT_EQ(now.globals, census_.globals + globals);
  EXPECT_EQ(now.weak_globals, census_.weak_globals + weak_globals);
}

std::vector<Peer> World::live_members(Component component) const {
  std::vector<Peer> live = components_[component];
  std::erase_if(live, [&](Peer peer) { return peers_[peer].block.handle == nullptr; });
  return live;
}

Peers World::all() const {
  Peers result;
  for (Peer peer = 0; peer < peers_.size(); ++peer) result.insert(result.end(), peer);
  return result;
}

Peers World::alive() const {
  Peers result = all();
  std::erase_if(result, [&](Peer peer) { return peers_[peer].block.handle == nullptr; });
  return result;
}

Peers World::expected() const {
  const auto cannot_hold = [&](Peer peer) {
    return peers_[peer].kind == java::Kind::kPlain || peers_[peer].habit == java::Habit::kThrowsOnAdd;
  };
  std::vector<Component> anchors;
  for (Component component = 0; component < components_.size(); ++component) {
    const std::vector<Peer> live = live_members(component);
    if (live.size() > 1 && std::ranges::any_of(live, cannot_hold)) anchors.push_back(component);
  }
  for (const auto& [source, target] : references_) {
    if (source != target && std::ranges::any_of(live_members(source), cannot_hold)) anchors.push_back(target);
  }
  return reached_from(anchors);
}

Peers World::reached_from(std::vector<Component> anchors) const {
  std::vector<std::vector<Component>> targets(components_.size());
  for (const auto& [source, target] : references_) targets[source].push_back(target);
  for (const State& peer : peers_) {
    if (peer.block.handle == nullptr) continue;
    if (peer.is_rooted) anchors.push_back(peer.component);
    for (const Peer target : peer.java_references) targets[peer.component].push_back(component_of(target));
  }
  Peers reached;
  std::vector<bool> is_seen(components_.size());
  while (!anchors.empty()) {
    const Component component = anchors.back();
    anchors.pop_back();
    if (is_seen[component]) continue;
    is_seen[component] = true;
    for (const Peer peer : live_members(component)) reached.insert(peer);
    anchors.insert(anchors.end(), targets[component].begin(), targets[component].end());
  }
  return reached;
}

}  // namespace heapbridge::test
