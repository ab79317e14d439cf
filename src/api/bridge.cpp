// The C API for bridges, peers and rounds: it checks its arguments, and leaves the work to round/.
#include <fmt/format.h>
#include <heapbridge/heapbridge.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "api/log.h"
#include "jvm/references.h"
#include "round/candidates.h"
#include "round/life_story.h"
#include "round/peers.h"
#include "round/reference_limit.h"
#include "round/round_spew.h"
#include "round/slot_round.h"
#include "round/slot_store.h"
#include "support/error.h"

using namespace heapbridge;  // NOLINT(google-build-using-namespace): the API itself is global.

struct heapbridge_bridge {  // NOLINT(readability-identifier-naming)
  explicit heapbridge_bridge(JNIEnv* env) { store.open(env); }

  api::LogLease log;
  round::SlotStore store;
  std::mutex mirror_mutex;  // Whoever holds it is the mirror's thread.
  round::MirrorEditor editor{store.slots(), store.statistics()};
  round::MirrorPlanner planner{store.slots(), store.statistics()};
  round::SlotRound exact{store.slots(), editor, store.statistics()};
  std::optional<round::ReferenceLimit> limit;
  std::vector<round::Handle> peers;  // The graph's, with disposed ones as plain objects.
  std::vector<bool> in_graph;        // By slot; all false between rounds.
};

namespace {

void require(bool condition, const char* message) {
  if (!condition) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, message);
}

// Runs `body` with any pending Java exception set aside.
template <typename Body>
heapbridge_status with_java(const void* bridge, JNIEnv* env, const Body& body) noexcept {
  return catch_errors([&] {
    require(bridge != nullptr && env != nullptr, "the bridge and the JNIEnv must not be null");
    const jvm::PendingExceptionScope pending(env);
    body();
  });
}

graph::Graph checked_graph(const heapbridge_graph& input) {
  require(input.peers != nullptr && input.first_edge != nullptr, "the graph's arrays must not be null");
  const std::span first_edge(input.first_edge, std::size_t{input.node_count} + 1);
  require(first_edge.front() == 0 && std::ranges::is_sorted(first_edge), "first_edge must ascend from 0");
  require(input.edges != nullptr || first_edge.back() == 0, "the graph's edges must not be null");
  const std::span edges(input.edges, first_edge.back());
  require(std::ranges::all_of(edges, [&](graph::NodeId node) { return node < input.node_count; }),
          "an edge leads to a node that is not in the graph");
  return {.first_edge = first_edge, .edges = edges};
}

void check_peers(heapbridge_bridge& bridge, std::span<const heapbridge_peer> peers) {
  const round::SlotTable& slots = bridge.store.slots();
  const round::SlotIndex slot_count = slots.size();
  bridge.peers.assign(peers.begin(), peers.end());
  bridge.in_graph.resize(slot_count);
  std::size_t node = 0;
  heapbridge_status problem = HEAPBRIDGE_OK;
  for (; node < peers.size() && problem == HEAPBRIDGE_OK; ++node) {
    if (peers[node] == round::kNoHandle) continue;
    const round::Slot* slot = round::index_of(peers[node]) < slot_count ? slots.find(peers[node]) : nullptr;
    if (slot == nullptr || !slot->stamp().is_peer()) {
      problem = HEAPBRIDGE_PEER_UNKNOWN;
    } else if (bridge.in_graph[round::index_of(peers[node])]) {
      problem = HEAPBRIDGE_INVALID_ARGUMENT;
    } else {
      bridge.in_graph[round::index_of(peers[node])] = true;
      if (slot->stamp().has(round::Stamp::kDisposed)) bridge.peers[node] = round::kNoHandle;
    }
  }
  for (const heapbridge_peer peer : peers.first(node)) {
    if (round::index_of(peer) < slot_count) bridge.in_graph[round::index_of(peer)] = false;
  }
  if (problem == HEAPBRIDGE_OK) return;
  throw Error(problem, fmt::format("the peer of node {} {}", node - 1,
                                   problem == HEAPBRIDGE_PEER_UNKNOWN ? "was released, or never made"
                                                                      : "is also an earlier node's"));
}

}  // namespace

heapbridge_status heapbridge_create(JNIEnv* env, heapbridge_bridge** bridge) {
  return with_java(static_cast<const void*>(bridge), env, [&] { *bridge = new heapbridge_bridge(env); });
}

void heapbridge_destroy(heapbridge_bridge* bridge, JNIEnv* env) {
  (void)with_java(bridge, env, [&] {
    bridge->store.close(env);
    delete bridge;
  });
}

heapbridge_status heapbridge_set_reference_limit(heapbridge_bridge* bridge, int64_t limit,
                                                 void (*collect)(void*), void* context) {
  return catch_errors([&] {
    require(bridge != nullptr, "the bridge must not be null");
    require(limit == 0 || (limit > 0 && collect != nullptr),
            "a limit must be positive, and needs a way to collect");
    bridge->limit.reset();
    if (limit != 0) bridge->limit.emplace(bridge->store, limit, [=] { collect(context); });
  });
}

heapbridge_status heapbridge_peer_create(heapbridge_bridge* bridge, JNIEnv* env, jobject object,
                                         heapbridge_peer_kind kind, heapbridge_peer* peer) {
  return heapbridge_peer_create_named(bridge, env, object, kind,
                                      kind == HEAPBRIDGE_HOLDER ? "holder" : "wrapper", 0, peer);
}

heapbridge_status heapbridge_peer_create_named(heapbridge_bridge* bridge, JNIEnv* env, jobject object,
                                               heapbridge_peer_kind kind, const char* type_name,
                                               uint32_t host_hash, heapbridge_peer* peer) {
  return with_java(bridge, env, [&] {
    require(type_name != nullptr, "the type's name must not be null");
    require(peer != nullptr, "the place for the peer must not be null");
    require(kind == HEAPBRIDGE_WRAPPER || kind == HEAPBRIDGE_HOLDER, "a peer is a wrapper or a holder");
    const jvm::Local strong(env, env->NewLocalRef(object));  // The caller's reference may be weak.
    require(static_cast<bool>(strong), "a peer's Java object must not be null");
    require(kind == HEAPBRIDGE_WRAPPER || bridge->store.is_holder(env, strong.get()),
            "a holder's Java object must implement heapbridge.Holder");
    if (bridge->limit) bridge->limit->before_new_peer(env);
    *peer = bridge->store.add(env, strong.get(), static_cast<round::Kind>(kind));
    if (refs::logs_peers()) round::name_peer(bridge->store.slots().of(*peer), type_name, host_hash);
  });
}

heapbridge_status heapbridge_peer_object(heapbridge_bridge* bridge, JNIEnv* env, heapbridge_peer peer,
                                         jobject* object) {
  return with_java(bridge, env, [&] {
    require(object != nullptr, "the place for the object must not be null");
    *object = nullptr;
    *object = bridge->store.object(env, peer).release();
  });
}

heapbridge_status heapbridge_peer_dispose(heapbridge_bridge* bridge, JNIEnv* env, heapbridge_peer peer) {
  return with_java(bridge, env, [&] {
    round::SlotStore::View java(bridge->store, env);
    round::dispose(java, bridge->store.slots(), peer);
  });
}

heapbridge_status heapbridge_peers_release(heapbridge_bridge* bridge, JNIEnv* env,
                                           const heapbridge_peer* peers, size_t count) {
  return with_java(bridge, env, [&] {
    require(peers != nullptr || count == 0, "the peers must not be null");
    round::SlotStore::View java(bridge->store, env);
    const std::scoped_lock lock(bridge->mirror_mutex);
    round::SlotTable::Vacancies vacancies(bridge->store.slots());
    bool all_known = true;
    for (const heapbridge_peer peer : std::span(peers, count)) {
      if (bridge->store.slots().find(peer) != nullptr) {
        bridge->editor.release(java, round::index_of(peer), vacancies);
      } else {
        all_known = false;
      }
    }
    if (!all_known) round::throw_unusable(nullptr);
  });
}

heapbridge_status heapbridge_round(heapbridge_bridge* bridge, JNIEnv* env, const heapbridge_graph* graph,
                                   uint8_t* keep) {
  const heapbridge_status status = with_java(bridge, env, [&] {
    require(graph != nullptr, "the graph must not be null");
    if (graph->node_count == 0) return;
    require(keep != nullptr, "the place for the verdicts must not be null");
    if (graph->node_count > graph::kMaxNodes)
      throw Error(HEAPBRIDGE_LIMIT_EXCEEDED, "a graph has at most 2^30 nodes");
    const graph::Graph edges = checked_graph(*graph);

    round::SlotStore::View java(bridge->store, env);
    const std::scoped_lock lock(bridge->mirror_mutex);
    check_peers(*bridge, {graph->peers, graph->node_count});
    const round::Candidates candidates{.graph = edges, .peers = bridge->peers, .anchored = {}};
    bridge->store.statistics().add(&round::Counters::walked_objects, graph->node_count);
    const refs::BridgeScope scope;  // The host is in its collector.
    const round::RoundTrace trace(bridge->store.statistics(), "host", candidates.peers);
    bridge->exact.run(java, bridge->planner.plan(candidates), candidates.peers);
    bridge->exact.find_survivors(candidates, {keep, graph->node_count});
  });
  if (status == HEAPBRIDGE_OK) return status;
  if (graph != nullptr && keep != nullptr) std::fill_n(keep, graph->node_count, 1);
  if (bridge != nullptr) bridge->store.statistics().record_failure();
  return status;
}

heapbridge_status heapbridge_get_statistics(const heapbridge_bridge* bridge,
                                            heapbridge_statistics* statistics, size_t size) {
  return catch_errors([&] {
    require(bridge != nullptr && statistics != nullptr, "the bridge and the statistics must not be null");
    const heapbridge_statistics counters = bridge->store.statistics().read();
    std::memset(statistics, 0, size);
    std::memcpy(statistics, &counters, std::min(size, sizeof counters));
  });
}
