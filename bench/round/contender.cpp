#include "contender.h"

#include <vector>

#include "fixture.h"

namespace heapbridge::bench {
namespace {

struct Edges {
  std::vector<std::uint32_t> first{0};
  std::vector<std::uint32_t> targets;
};

Edges edges_of(const Shape& shape) {
  Edges edges;
  const std::uint32_t size = shape.component_size;
  auto reference = shape.references.begin();
  for (std::uint32_t peer = 0; peer < shape.peer_count(); ++peer) {
    if (size > 1) edges.targets.push_back(peer - peer % size + (peer + 1) % size);
    for (; reference != shape.references.end() && reference->first * size == peer; ++reference) {
      edges.targets.push_back(reference->second * size);
    }
    edges.first.push_back(static_cast<std::uint32_t>(edges.targets.size()));
  }
  return edges;
}

}  // namespace

Contender::Contender(JNIEnv* env) : env_(env), type_(env->FindClass("bench/BridgePeer")) {
  verify(heapbridge_create(env, &bridge_) == HEAPBRIDGE_OK, "the bridge was made");
}

heapbridge_statistics Contender::statistics() const {
  heapbridge_statistics statistics{};
  verify(heapbridge_get_statistics(bridge_, &statistics, sizeof statistics) == HEAPBRIDGE_OK,
         "statistics were read");
  return statistics;
}

RoundTimes Contender::time_round(const Shape& shape) {
  const Edges edges = edges_of(shape);
  std::vector<heapbridge_peer> peers;
  jobject held = make_objects(env_, shape, type_, [&](jobject object) {
    verify(heapbridge_peer_create(bridge_, env_, object, HEAPBRIDGE_HOLDER, &peers.emplace_back()) ==
               HEAPBRIDGE_OK,
           "a peer was made");
  });
  const heapbridge_graph graph{.node_count = shape.peer_count(),
                               .peers = peers.data(),
                               .first_edge = edges.first.data(),
                               .edges = edges.targets.data()};
  std::vector<std::uint8_t> keep(peers.size());

  const heapbridge_statistics before = statistics();
  Clock::time_point start = Clock::now();
  verify(heapbridge_round(bridge_, env_, &graph, keep.data()) == HEAPBRIDGE_OK, "the round succeeded");
  const double whole_call = microseconds_since(start);
  const heapbridge_statistics after = statistics();

  const std::size_t dead = std::size_t{shape.first_survivor} * shape.component_size;
  start = Clock::now();
  verify(heapbridge_peers_release(bridge_, env_, peers.data(), dead) == HEAPBRIDGE_OK,
         "the dead were released");
  const double release = microseconds_since(start);

  for (std::uint32_t peer = 0; peer < peers.size(); ++peer) {
    verify((keep[peer] != 0) == shape.survives(peer), "heapbridge's verdicts are right");
  }
  verify(heapbridge_peers_release(bridge_, env_, peers.data() + dead, peers.size() - dead) == HEAPBRIDGE_OK,
         "the survivors were released");
  env_->DeleteLocalRef(held);

  const double round = static_cast<double>(after.mirror_ns - before.mirror_ns) / 1000;
  const double java = static_cast<double>(after.forced_java_ns - before.forced_java_ns) / 1000;
  return {.round = round, .release = release, .graph = whole_call - java - round};
}

}  // namespace heapbridge::bench
