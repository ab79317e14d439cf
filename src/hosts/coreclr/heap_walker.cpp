#include "hosts/coreclr/heap_walker.h"

#include <algorithm>
#include <limits>
#include <new>

#include "support/buffers.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

// Reading a run of references before following any lets their cache misses overlap.
constexpr std::size_t kRunLength = 128;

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
  }
  objects_.clear();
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
    number_references(first, walk);
    first = end;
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
  if (objects_.size() + references_.size() > graph::kMaxNodes ||
      walk.edges.size() + references_.size() > kMaxCount) {
    throw Error(HEAPBRIDGE_LIMIT_EXCEEDED, "a round takes at most 2^30 objects and 2^32 references");
  }
  return node;
}

// Turns the run's references into edges, giving a node to each unmarked object that has none yet.
void HeapWalker::number_references(graph::NodeId first, round::Walk& walk) {
  std::size_t next = 0;
  for (std::uint32_t& end : std::span(walk.first_edge).subspan(first + 1)) {
    for (; next < end; ++next) {
      Object* target = references_[next];
      if (is_marked(target)) continue;
      graph::NodeId& node = nodes_[target];
      if (node == AddressMap::kAbsent) {
        node = static_cast<graph::NodeId>(objects_.size());
        objects_.push_back(target);
      }
      walk.edges.push_back(node);
    }
    end = static_cast<std::uint32_t>(walk.edges.size());
  }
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
