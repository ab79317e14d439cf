#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "art/art.h"
#include "bridge_library.h"
#include "java.h"

namespace heapbridge::test {

using Peer = std::size_t;
using Peers = std::set<Peer>;

// Peers in both heaps, the components that .NET's collector would find, and a model of what must survive.
// Every round is checked against the ABI's rules, and the end of the world against leaks.
class World {
 public:
  using Component = std::size_t;

  // Room for either layout: all after the first two fields must stay as it is.
  struct Block {
    jobject handle;
    int handle_type;
    std::array<std::uint8_t, 20> rest;
  };

  struct Round {
    const driver::BridgeLibrary* bridge = nullptr;  // Null for heapbridge.
    std::function<void(heapbridge_cross_references&)> spoil{};
    std::function<art::Fault(const char* function, bool can_fail)> before_call{};
    std::function<void()> started = [] {};
    std::function<void()> finished = [] {};
    // Whether a failure may leave survivors with edges, or with weak handles.
    bool allows_leftovers = false;
  };

  World();
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  Component add_component(const std::vector<java::Kind>& members);
  // In a component of its own.
  Peer add_peer(java::Kind kind = java::Kind::kUserPeer) { return members(add_component({kind})).front(); }
  void add_reference(Component source, Component target) { references_.emplace_back(source, target); }
  void refer(Peer source, Peer target) { add_reference(component_of(source), component_of(target)); }
  void clear_references() { references_.clear(); }
  // Rounds with this many edges use the loops in Java, where the bridge can.
  void pad_with_edges();

  void refer_in_java(Peer source, Peer target);
  void root(Peer peer);
  void clear_roots();
  void set_habit(Peer peer, java::Habit habit);
  void dispose(Peer peer);

  // Posts all the peers that are alive, and returns what the bridge printed.
  std::string run(const Round& round);
  std::string run() { return run({}); }

  [[nodiscard]] Peers alive() const;
  [[nodiscard]] Peers all() const;
  // What Java's roots reach through both heaps.
  [[nodiscard]] Peers reachable() const { return reached_from({}); }
  // That, and what hangs on an edge that its source cannot hold.
  [[nodiscard]] Peers expected() const;

  [[nodiscard]] const std::vector<Peer>& members(Component component) const { return components_[component]; }
  [[nodiscard]] Component component_of(Peer peer) const { return peers_[peer].component; }
  [[nodiscard]] Block& block(Peer peer) { return peers_[peer].block; }

 private:
  struct State {
    Block block;
    Component component;
    java::Kind kind;
    java::Habit habit = java::Habit::kNone;
    bool is_rooted = false;
    std::vector<Peer> java_references{};
  };

  [[nodiscard]] std::vector<Peer> live_members(Component component) const;
  [[nodiscard]] Peers reached_from(std::vector<Component> anchors) const;
  void check_peers(const Round& round, const std::vector<std::size_t>& sizes) const;
  void check_counts() const;

  std::deque<State> peers_;
  std::vector<std::vector<Peer>> components_;
  std::vector<std::pair<Component, Component>> references_;
  art::Census census_;  // Before there were peers.
  int globals_;
  int weak_globals_;
};

}  // namespace heapbridge::test
