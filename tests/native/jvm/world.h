// A Shape made real: Java objects, and their peers in a bridge of its own.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "bridge.h"
#include "shape.h"

namespace heapbridge::test {

class World {
 public:
  explicit World(Shape shape);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  const Bridge& bridge() const { return bridge_; }
  heapbridge_peer peer(Node node) const { return peers_[node]; }
  const Flags& keep() const { return keep_; }

  // Runs a round over the whole graph, and makes no other call into Java.
  heapbridge_status round();

  // The last round kept just what is reachable, freed the other holders, and left no mirror behind.
  testing::AssertionResult was_exact() const;
  testing::AssertionResult next_round_is_exact();
  // Every reachable peer still has its own Java object, even after another Java collection.
  testing::AssertionResult lost_nothing() const;

 private:
  Shape shape_;
  Flags reachable_;
  Bridge bridge_;
  std::vector<heapbridge_peer> peers_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<std::uint32_t> edges_;
  Flags keep_;
};

}  // namespace heapbridge::test
