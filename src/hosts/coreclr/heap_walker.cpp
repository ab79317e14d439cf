#include "hosts/coreclr/heap_walker.h"

#include <algorithm>
#include <array>
#include <limits>
#include <new>

#include "support/buffers.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

// Reading a run of references before following any lets their cache misses overlap.
constexpr std::size_t kRunLength = 128;
constexpr std::size_t kParallelPaths = 16;

// The entry of an object that has been found, and has no node yet.
constexpr std::uint32_t kFound = AddressMap::kAbsent - 1;

// The collector parks each object it is given in a short queue, unmarked, until later ones push it out.
constexpr int kMaxPromoteCalls = 1024;

constexpr std::uint32_t kMaxCount = std::numeric_limits<std::uint32_t>::max();

// Lends a lambda to one of the collector's callbacks. No exception may unwind through the collector, so
// running out of memory is noted there, and thrown afterwards.
template <typename Visit>
struct Callback {
  const Visit& visit;
  bool failed = false;

  template <typename... Arguments>
  bool operator()(Arguments... arguments) noexcept {
    try {
      if (!failed) visit(arguments...);
    } catch (const std::bad_alloc&) {
      failed = true;
    }
    return !failed;
  }
  void rethrow() const {
    if (failed) throw std::bad_alloc();
  }
};

}  // namespace

template <typename Visit>
void HeapWalker::visit_references(Object* object, const Visit& visit) {
  Callback<Visit> callback{visit};
  const ReferenceVisitor visitor = [](Object* /*source*/, Object** reference, void* context) {
    return (*static_cast<Callback<Visit>*>(context))(*reference);
  };
  heap::DiagWalkObject2::call(marking_.heap, object, visitor, &callback);
  callback.rethrow();
}

// Visits the handles of every generation: these scans cannot be limited to the young.
template <typename ScanHandles, typename Visit>
void HeapWalker::visit_handles(const Visit& visit) {
  static Callback<Visit>* current = nullptr;  // The only context that the collector passes on is its own.
  Callback<Visit> callback{visit};
  current = &callback;
  const HandleVisitor visitor = [](Object** reference, Object* secondary, std::uint32_t flags,
                                   ScanContext* /*context*/, bool dependent) {
    if (*reference != nullptr) (*current)(*reference, secondary, dependent || (flags & kWeakHandleFlag) != 0);
  };
  ScanHandles::call(marking_.heap, visitor, round::kOldestGeneration, marking_.context);
  current = nullptr;
  callback.rethrow();
}

bool HeapWalker::is_marked(round::SlotIndex peer) {
  Object* object = object_in(slots_[peer]);
  return object == nullptr || is_marked(object);
}

void HeapWalker::walk(std::span<const round::SlotIndex> holders, round::Walk& walk) {
  if (is_oversized(objects_, objects_.size())) {
    objects_ = std::vector<Object*>();
    references_ = std::vector<Object*>();
    finds_ = std::vector<Find>();
    edge_entries_ = std::vector<graph::NodeId*>();
  }
  objects_.clear();
  finds_.clear();
  edge_entries_.clear();
  nodes_.clear();
  walk.first_edge.assign(1, 0);
  walk.edges.clear();
  walk.sizes.clear();
  if (holders.empty()) return;

  find_dependents();
  for (const round::SlotIndex holder : holders) {
    nodes_[object_in(slots_[holder])] = static_cast<graph::NodeId>(objects_.size());
    objects_.push_back(object_in(slots_[holder]));
  }
  for (graph::NodeId first = 0; first < objects_.size();) {
    const graph::NodeId end = read_references(first, walk);
    file_references(first, walk);
    first = end;
    if (first == objects_.size()) number_latest_finds();
  }
  walk.edges.resize(edge_entries_.size());
  std::ranges::transform(edge_entries_, walk.edges.begin(),
                         [](const graph::NodeId* entry) { return *entry; });
}

// Going on from the latest finds follows the order in which objects were made, and so lie in memory. That
// keeps neighbours together here, and in every later pass over the graph.
void HeapWalker::number_latest_finds() {
  for (std::size_t count = std::min(finds_.size(), kParallelPaths); count > 0; --count) {
    *finds_.back().entry = static_cast<graph::NodeId>(objects_.size());
    objects_.push_back(finds_.back().object);
    finds_.pop_back();
  }
}

void HeapWalker::find_dependents() {
  dependents_.clear();
  dependent_keys_.clear();
  first_dependent_.clear();
  visit_handles<heap::DiagScanDependentHandles>([&](Object* key, Object* value, bool /*weak*/) {
    if (is_marked(key)) return;
    dependent_keys_.push_back(key);
    if (value == nullptr || is_marked(value)) return;
    std::uint32_t& first = first_dependent_[key];
    dependents_.push_back({.value = value, .next = first});
    first = static_cast<std::uint32_t>(dependents_.size() - 1);
  });
}

// Reads a run of nodes from `first` on, and returns its end. Leaves offsets into `references_` in first_edge.
graph::NodeId HeapWalker::read_references(graph::NodeId first, round::Walk& walk) {
  references_.clear();
  const auto add = [&](Object* target) {
    __builtin_prefetch(target);
    references_.push_back(target);
  };
  graph::NodeId node = first;
  for (; node < objects_.size() && references_.size() < kRunLength; ++node) {
    if (node + 8 < objects_.size()) __builtin_prefetch(objects_[node + 8]);
    Object* object = objects_[node];
    visit_references(object, add);
    if (!dependents_.empty()) {
      for (std::uint32_t i = first_dependent_.find(object); i != AddressMap::kAbsent;
           i = dependents_[i].next) {
        add(dependents_[i].value);
      }
    }
    walk.sizes.push_back(static_cast<std::uint32_t>(std::min<std::uint64_t>(size_of(object), kMaxCount)));
    walk.first_edge.push_back(static_cast<std::uint32_t>(references_.size()));
  }
  if (objects_.size() + finds_.size() + references_.size() > graph::kMaxNodes ||
      edge_entries_.size() + references_.size() > kMaxCount) {
    throw Error(HEAPBRIDGE_LIMIT_EXCEEDED, "a round takes at most 2^30 objects and 2^32 references");
  }
  return node;
}

// Keeps the run's references to unmarked objects as edges, and notes the objects that are new.
void HeapWalker::file_references(graph::NodeId first, round::Walk& walk) {
  std::array<graph::NodeId*, kRunLength> entries;  // NOLINT(*-member-init): filled before use
  std::uint32_t* end = &walk.first_edge[first + 1];
  const std::uint32_t* const last_end = walk.first_edge.data() + walk.first_edge.size();
  for (std::size_t start = 0; start < references_.size(); start += entries.size()) {
    const std::span run =
        std::span(references_).subspan(start, std::min(entries.size(), references_.size() - start));
    for (std::size_t i = 0; i < run.size(); ++i) {
      entries[i] = is_marked(run[i]) ? nullptr : &nodes_[run[i]];
      __builtin_prefetch(entries[i]);
    }
    for (std::size_t i = 0; i < run.size(); ++i) {
      while (*end == start + i) *end++ = static_cast<std::uint32_t>(edge_entries_.size());
      if (entries[i] == nullptr) continue;
      if (*entries[i] == AddressMap::kAbsent) {
        *entries[i] = kFound;
        finds_.push_back({.object = run[i], .entry = entries[i]});
      }
      edge_entries_.push_back(entries[i]);
    }
  }
  while (end != last_end) *end++ = static_cast<std::uint32_t>(edge_entries_.size());
}

void HeapWalker::find_weak_targets(std::vector<graph::NodeId>& nodes) {
  const auto add = [&](Object* target) {
    if (const graph::NodeId node = nodes_.find(target); node != AddressMap::kAbsent) nodes.push_back(node);
  };
  visit_handles<heap::DiagScanHandles>([&](Object* target, Object* /*secondary*/, bool weak) {
    if (weak) add(target);
  });
  // That scan leaves out dependent handles, whose keys a ConditionalWeakTable will hand to anyone who asks.
  std::ranges::for_each(dependent_keys_, add);
}

// Marking just the holders is not enough. The collector clears weak handles and queues finalizers straight
// after this, before it has dealt with its queue, a mark stack overflow or dependent handles.
void HeapWalker::keep(std::span<const std::uint8_t> flags) noexcept {
  std::size_t unconfirmed = 0;
  for (std::size_t node = 0; node < objects_.size(); ++node) {
    if ((!flags.empty() && flags[node] == 0) || is_marked(objects_[node])) continue;
    promote(objects_[node]);
    objects_[unconfirmed++] = objects_[node];
  }
  for (Object* object : std::span(objects_).first(unconfirmed)) promote_now(object);
}

// Returns whether the object was unmarked and is marked now.
bool HeapWalker::promote_now(Object* object) const {
  int calls = 0;
  for (; calls < kMaxPromoteCalls && !is_marked(object); ++calls) promote(object);
  return calls > 0 && calls < kMaxPromoteCalls;
}

// Without a record of what it has seen, it sweeps the heap until no marked object refers to an unmarked one.
void HeapWalker::keep_all_holders() noexcept {
  bool changed = false;
  Object* pusher = nullptr;
  for (const round::SlotIndex index : peers()) {
    const round::Stamp stamp = slots_[index].stamp();
    if (stamp.kind() != round::Kind::kHolder || stamp.has(round::Stamp::kFreed) || is_marked(index)) continue;
    pusher = object_in(slots_[index]);
    changed |= promote_now(pusher);
  }
  std::uint64_t swept = 0;
  const auto follow = [&](Object* object) {
    ++swept;
    if (is_marked(object)) visit_references(object, [&](Object* target) { changed |= promote_now(target); });
  };
  using Follow = Callback<decltype(follow)>;
  while (changed) {
    // The far end of a list waits in the collector's queue. Pushing it along saves a sweep for each link.
    for (std::uint64_t push = 0; push < 4 * swept; ++push) promote(pusher);
    swept = 0;
    changed = false;
    Follow callback{follow};
    const ObjectVisitor visitor = [](Object* object, void* context) {
      return (*static_cast<Follow*>(context))(object);
    };
    heap::DiagWalkHeap::call(marking_.heap, visitor, &callback, marking_.generation,
                             marking_.generation == round::kOldestGeneration);
    visit_handles<heap::DiagScanDependentHandles>([&](Object* key, Object* value, bool /*weak*/) {
      if (value != nullptr && is_marked(key)) changed |= promote_now(value);
    });
  }
}

}  // namespace heapbridge::coreclr
