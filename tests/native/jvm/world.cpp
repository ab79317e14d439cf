#include "world.h"

#include <algorithm>
#include <numeric>

namespace heapbridge::test {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

World::World(Shape shape)
    : shape_(std::move(shape)),
      reachable_(shape_.reachable()),
      peers_(shape_.size()),
      first_edge_(shape_.size() + 1) {
  for (Node node = 0; node < shape_.size(); ++node) {
    if (shape_.roles[node] == Role::kPlain) continue;
    const auto kind = shape_.roles[node] == Role::kWrapper ? HEAPBRIDGE_WRAPPER : HEAPBRIDGE_HOLDER;
    peers_[node] = bridge_.adopt(java::new_node(static_cast<int>(node)), kind);
  }
  for (const std::pair<Node, Node>& edge : shape_.java_edges) {
    bridge_.with_object(peers_[edge.first], [&](jobject source) {
      bridge_.with_object(peers_[edge.second], [&](jobject target) { java::refer(source, target); });
    });
  }
  for (const Node root : shape_.java_roots) bridge_.with_object(peers_[root], java::root);
  for (Node node = 0; node < shape_.size(); ++node) {
    if (shape_.roles[node] != Role::kDisposed) continue;
    require_ok(heapbridge_peer_dispose(bridge_.get(), java::env(), peers_[node]));
  }

  std::ranges::sort(shape_.host_edges);
  for (const auto& [source, target] : shape_.host_edges) {
    ++first_edge_[source + 1];
    edges_.push_back(target);
  }
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());
}

World::~World() {
  java::env()->ExceptionClear();  // After a failed test.
  java::clear_roots();
}

heapbridge_status World::round() {
  keep_.assign(shape_.size(), 0xff);
  const heapbridge_graph graph{.node_count = shape_.size(),
                               .peers = peers_.data(),
                               .first_edge = first_edge_.data(),
                               .edges = edges_.data()};
  return heapbridge_round(bridge_.get(), java::env(), &graph, keep_.data());
}

AssertionResult World::was_exact() const {
  for (Node node = 0; node < shape_.size(); ++node) {
    if (keep_[node] != reachable_[node]) {
      return AssertionFailure() << "keep[" << node << "] is " << int{keep_[node]};
    }
    if (shape_.roles[node] != Role::kHolder) continue;
    const heapbridge_status status = bridge_.status_of(peers_[node]);
    if (status != (keep_[node] != 0 ? HEAPBRIDGE_OK : HEAPBRIDGE_PEER_FREED)) {
      return AssertionFailure() << "holder " << node << " has status " << status;
    }
    if (keep_[node] != 0 && bridge_.with_object(peers_[node], java::has_mirror)) {
      return AssertionFailure() << "holder " << node << " still has its mirror";
    }
  }
  const std::int64_t arrays =
      bridge_.statistics().slots - (std::ssize(peers_) - std::ranges::count(peers_, heapbridge_peer{0}));
  if (arrays != 0) return AssertionFailure() << arrays << " mirror arrays still have slots";
  return lost_nothing();
}

AssertionResult World::next_round_is_exact() {
  if (round() != HEAPBRIDGE_OK) return AssertionFailure() << "the round failed: " << heapbridge_last_error();
  return was_exact();
}

AssertionResult World::lost_nothing() const {
  java::collect();
  for (Node node = 0; node < shape_.size(); ++node) {
    const Role role = shape_.roles[node];
    if (reachable_[node] == 0 || role == Role::kPlain || role == Role::kDisposed) continue;
    if (bridge_.status_of(peers_[node]) != HEAPBRIDGE_OK) {
      return AssertionFailure() << "lost peer " << node << ": " << heapbridge_last_error();
    }
    if (bridge_.id_of(peers_[node]) != static_cast<int>(node)) {
      return AssertionFailure() << "peer " << node << " has another's object";
    }
  }
  return AssertionSuccess();
}

}  // namespace heapbridge::test
