#include "round/control_blocks/component_mirror.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "jvm/references.h"
#include "support/buffers.h"

namespace heapbridge::round {
namespace {

using graph::Edge;
using graph::NodeId;

constexpr std::uint8_t kSource = 1;
constexpr std::uint8_t kTarget = 2;

// A round starts with cold caches, where the loops in Java take longer to reach than a few calls do.
constexpr std::size_t kFewestEdgesToBatch = 128;
// In a full heap, each OutOfMemoryError costs a full collection. After this many, a round adds no more edges.
constexpr int kMostExceptions = 32;

// Holds stand-ins in a Java array, since ART may allow only 512 local references.
class StandIns {
 public:
  StandIns(JNIEnv* env, const PeerInterfaces& interfaces, std::size_t node_count)
      : env_(env), interfaces_(interfaces), length_(static_cast<jsize>(node_count)) {}
  StandIns(const StandIns&) = delete;
  StandIns& operator=(const StandIns&) = delete;
  ~StandIns() {
    if (array_ != nullptr) env_->DeleteLocalRef(array_);
  }

  jvm::Local<> at(NodeId node) {
    constexpr const char* kDoing = "making a stand-in";
    if (array_ == nullptr) {
      array_ = jvm::checked(env_, env_->NewObjectArray(length_, interfaces_.user_peer(), nullptr), kDoing);
    }
    jvm::Local known(env_, env_->GetObjectArrayElement(array_, static_cast<jsize>(node)));
    jvm::check(env_, kDoing);
    if (known) return known;
    jvm::Local made(env_, interfaces_.new_stand_in(env_));
    env_->SetObjectArrayElement(array_, static_cast<jsize>(node), made.get());
    jvm::check(env_, kDoing);
    return made;
  }

 private:
  JNIEnv* env_;
  const PeerInterfaces& interfaces_;
  jsize length_;
  jobjectArray array_ = nullptr;
};

}  // namespace

void ComponentMirror::rehearse(JNIEnv* env) {
  constexpr NodeId kComponents = 1024;
  constexpr NodeId kReferences = 64;
  Components components;
  components.reset(kComponents, kReferences);
  for (NodeId component = 0; component < kComponents; ++component) components.end_component();
  for (NodeId source = 0; source < kReferences; ++source) components.add_reference(source, source + 1);
  write(env, components);
  interfaces_.clear_edges(env, jvm::Local(env, interfaces_.new_stand_in(env)).get());
}

std::span<const std::uint8_t> ComponentMirror::write(JNIEnv* env, const Components& components) {
  sources_.clear();
  clear_leftovers(env);
  plan(components);
  exceptions_ = 0;
  has_named_plain_source_ = false;

  std::size_t edges = components.references().size();
  for (const NodeId ring : rings_) edges += components.peers(ring).size();
  jobjectArray loaded = nullptr;
  // Single calls also serve when the Java heap has no room for the array.
  uses_batches_ = batches_.is_usable() && edges >= kFewestEdgesToBatch &&
                  reporter_.run_or_report([&] { loaded = batches_.load(env, nodes_).release(); });
  const jvm::Local nodes(env, loaded);
  if (uses_batches_) {
    write_in_batches(env, components, nodes.get());
  } else {
    write_singly(env, components);
  }
  anchor_what_is_reached(components);
  return anchored_;
}

void ComponentMirror::plan(const Components& components) {
  if (is_oversized(nodes_, components.size() + components.peers().size()) ||
      is_oversized(ends_, components.size())) {
    for (auto* buffer : {&touched_, &first_node_, &rings_, &sources_, &anchors_}) {
      *buffer = std::vector<NodeId>();
    }
    for (auto* buffer : {&ends_, &anchored_}) *buffer = std::vector<std::uint8_t>();
    nodes_ = std::vector<jobject>();
  }
  rings_.clear();
  anchors_.clear();
  anchored_.assign(components.size(), 0);
  first_node_.resize(components.size());
  ends_.assign(components.size(), 0);

  std::uint8_t* const ends = ends_.data();
  for (const Edge reference : components.references()) {
    ends[reference.source] |= kSource;
    ends[reference.target] |= kTarget;
  }
  // Edges fall at random, so a branch on them would cost more than all the rest.
  touched_.resize(components.size());
  std::size_t count = 0;
  for (NodeId component = 0; component < components.size(); ++component) {
    if (components.peers(component).size() > 1) {
      rings_.push_back(component);
      ends[component] |= kSource;
    }
    touched_[count] = component;
    count += ends[component] != 0 ? 1U : 0U;
  }
  touched_.resize(count);

  nodes_.clear();
  nodes_.reserve(components.peers().size());
  sources_.resize(count);
  count = 0;
  for (const NodeId component : touched_) {
    sources_[count] = component;
    count += ends[component] & kSource;
  }
  sources_.resize(count);
  for (const NodeId component : touched_) {
    first_node_[component] = static_cast<NodeId>(nodes_.size());
    if (components.peers(component).empty()) nodes_.push_back(nullptr);
    for (const ControlBlock peer : components.peers(component)) nodes_.push_back(*peer.handle);
  }
}

NodeId ComponentMirror::component_of(NodeId node) const {
  return *std::prev(std::ranges::partition_point(
      touched_, [&](NodeId component) { return first_node_[component] <= node; }));
}

template <typename Visit>
void ComponentMirror::for_each_edge(const Components& components, const Visit& visit) const {
  for (const NodeId ring : rings_) {
    const NodeId first = first_node_[ring];
    const NodeId last = first + static_cast<NodeId>(components.peers(ring).size()) - 1;
    for (NodeId node = first; node <= last; ++node) visit(Edge{node, node == last ? first : node + 1});
  }
  for (const Edge reference : components.references()) {
    visit(Edge{first_node_[reference.source], first_node_[reference.target]});
  }
}

// `attempt` returns whether the source had room for the edge, or throws.
template <typename Attempt>
void ComponentMirror::add_or_anchor(JNIEnv* env, Edge edge, const Attempt& attempt) {
  if (exceptions_ < kMostExceptions) {
    bool added = false;
    if (!reporter_.run_or_report([&] { added = attempt(); })) {
      ++exceptions_;
    } else if (added) {
      return;
    } else if (!std::exchange(has_named_plain_source_, true) && nodes_[edge.source] != nullptr) {
      reporter_.report(fmt::format("a {} has managed references, and no monodroidAddReference to mirror them",
                                   jvm::class_name(env, nodes_[edge.source])));
    }
  }
  anchors_.push_back(component_of(edge.target));
}

void ComponentMirror::write_in_batches(JNIEnv* env, const Components& components, jobjectArray nodes) {
  std::array<Edge, EdgeBatches::kEdgesPerCall> batch;  // NOLINT(*-member-init): filled before use
  const auto flush = [&](std::size_t count) {
    batches_.stage(env, std::span(batch).first(count));
    for (std::size_t at = 0; at < count; ++at) {
      if (exceptions_ < kMostExceptions) at = batches_.add(env, nodes, at, count);
      if (at == count) return;
      add_or_anchor(env, batch[at], [&] {
        EdgeBatches::rethrow(env, nodes);
        return false;
      });
    }
  };
  std::size_t count = 0;
  for_each_edge(components, [&](Edge edge) {
    batch[count++] = edge;
    if (count == batch.size()) flush(std::exchange(count, 0));
  });
  if (count != 0) flush(count);
}

void ComponentMirror::write_singly(JNIEnv* env, const Components& components) {
  StandIns stand_ins(env, interfaces_, nodes_.size());
  const auto stand_in_for = [&](NodeId node) {
    return nodes_[node] == nullptr ? stand_ins.at(node) : jvm::Local<>(env, nullptr);
  };
  for_each_edge(components, [&](Edge edge) {
    add_or_anchor(env, edge, [&] {
      const jvm::Local source = stand_in_for(edge.source);
      const jvm::Local target = stand_in_for(edge.target);
      return interfaces_.add_edge(env, source ? source.get() : nodes_[edge.source],
                                  target ? target.get() : nodes_[edge.target]);
    });
  });
}

void ComponentMirror::anchor_what_is_reached(const Components& components) {
  if (anchors_.empty()) return;
  const graph::AdjacencyList references(components.size(), components.references());
  graph::flag_reachable(references.graph(), anchors_, anchored_);
}

void ComponentMirror::clear(JNIEnv* env, const Components& components) noexcept {
  std::array<jobject, EdgeBatches::kObjectsPerCall> batch{};
  const auto flush = [&](std::size_t count) {
    const std::span sources = std::span(batch).first(count);
    if (uses_batches_ && reporter_.run_or_report([&] { batches_.clear(env, sources); })) return;
    for (jobject source : sources) clear_or_defer(env, source);
  };
  std::size_t count = 0;
  for (const NodeId component : sources_) {
    for (const ControlBlock peer : components.peers(component)) {
      if (*peer.handle == nullptr) continue;
      batch[count++] = *peer.handle;
      if (count == batch.size()) flush(std::exchange(count, 0));
    }
  }
  if (count != 0) flush(count);
  sources_.clear();
}

void ComponentMirror::clear_or_defer(JNIEnv* env, jobject source) noexcept {
  if (reporter_.run_or_report([&] { interfaces_.clear_edges(env, source); })) return;
  // Its edges would keep their targets for as long as it lives, unless it gained another.
  reporter_.run_or_report([&] { leftovers_.add_uncleared(env, source); });
}

void ComponentMirror::clear_leftovers(JNIEnv* env) {
  reporter_.run_or_report([&] {
    const jvm::Local peers = leftovers_.take_uncleared(env);
    for (jsize i = peers ? env->GetArrayLength(peers.get()) : 0; i-- > 0;) {
      const jvm::Local peer(env, env->GetObjectArrayElement(peers.get(), i));
      jvm::check(env, "listing the peers that kept their edges");
      if (peer) clear_or_defer(env, peer.get());
    }
  });
}

}  // namespace heapbridge::round
