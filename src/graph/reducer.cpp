#include "graph/reducer.h"

#include <algorithm>
#include <utility>

namespace heapbridge::graph {
namespace {

constexpr std::uint32_t kFinished = std::uint32_t{1} << 31;

template <typename T>
std::uint32_t size32(const std::vector<T>& items) {
  return static_cast<std::uint32_t>(items.size());
}

}  // namespace

const Mirror& Reducer::reduce(const Graph& graph, std::span<const Role> roles) {
  graph_ = graph;
  roles_ = roles;
  states_.assign(graph.size(), 0);
  notes_.assign(graph.size(), 0);
  set_number_ = 0;
  frames_.clear();
  open_.clear();
  targets_.clear();
  drafts_.clear();
  draft_elements_.clear();
  exits_.clear();
  mirror_.holders.clear();
  mirror_.wrappers.clear();
  mirror_.first_element.resize(1);
  mirror_.elements.clear();

  for (NodeId node = 0; node < roles.size(); ++node) {
    if (roles[node] != Role::kHolder) continue;
    mirror_.holders.push_back({.node = node, .head = node, .target = kNoTarget});
    if (states_[node] == 0) search(node);
  }
  fold_drafts();
  tie_rings();
  return mirror_;
}

void Reducer::search(NodeId root) {
  const std::uint32_t* const first_edge = graph_.first_edge.data();
  const NodeId* const edges = graph_.edges.data();
  std::uint32_t* const states = states_.data();

  // Leaves are half of most graphs, and need no frame.
  const auto finish_if_leaf = [&](NodeId node) {
    const Role role = roles_[node];
    if (role != Role::kAnchored && first_edge[node] != first_edge[node + 1]) return false;
    if (role == Role::kWrapper) mirror_.wrappers.push_back(node);
    states[node] = kFinished | (role == Role::kWrapper || role == Role::kHolder ? node : kNoTarget);
    return true;
  };
  const auto open = [&](NodeId node) {
    open_.push_back(node);
    states[node] = size32(open_);
    return Frame{.node = node, .next_edge = first_edge[node], .first_target = size32(targets_)};
  };
  const auto note_edge = [&](NodeId source, std::uint32_t target_state) {
    if (target_state < kFinished) {
      states[source] = std::min(states[source], target_state);
    } else if (target_state != (kFinished | kNoTarget)) {
      targets_.push_back(target_state - kFinished);
    }
  };

  if (finish_if_leaf(root)) return;
  Frame frame = open(root);
  while (true) {
    if (frame.next_edge != first_edge[frame.node + 1]) {
      const NodeId target = edges[frame.next_edge++];
      if (states[target] != 0 || finish_if_leaf(target)) {
        note_edge(frame.node, states[target]);
      } else {
        frames_.push_back(frame);
        frame = open(target);
      }
      continue;
    }
    const NodeId node = frame.node;
    if (const std::uint32_t position = states[node] - 1; open_[position] == node) {
      finish_component(position, frame.first_target);
    }
    if (frames_.empty()) return;
    frame = frames_.back();
    frames_.pop_back();
    note_edge(frame.node, states[node]);
  }
}

void Reducer::finish_component(std::uint32_t position, std::uint32_t first_target) {
  const std::span members = std::span(open_).subspan(position);
  NodeId head = kNoNode;
  std::uint32_t holder_count = 0;
  for (const NodeId node : members) {
    if (roles_[node] == Role::kHolder) {
      head = std::min(head, node);
      ++holder_count;
    } else if (roles_[node] == Role::kWrapper) {
      mirror_.wrappers.push_back(node);
      targets_.push_back(node);
    }
  }
  if (holder_count > 1) targets_.push_back(head);

  Target summary = sum_up(first_target);
  if (holder_count > 0) {
    if (is_array(summary)) drafts_[array_number(summary)].uses += 2;
    if (summary != kNoTarget) exits_.push_back({.head = head, .target = summary});
    summary = head;
  }
  for (const NodeId node : members) states_[node] = kFinished | summary;
  open_.resize(position);
}

// Pops the targets from `first_target` on, and returns one that stands for them all.
Target Reducer::sum_up(std::uint32_t first_target) {
  const std::span targets = std::span(targets_).subspan(first_target);
  if (targets.empty()) return kNoTarget;
  Target summary = targets.front();
  if (!std::ranges::all_of(targets, [&](Target target) { return target == summary; })) {
    const std::uint32_t first = size32(draft_elements_);
    ++set_number_;
    for (const Target target : targets) {
      if (!first_sight(target)) continue;
      draft_elements_.push_back(target);
      if (is_array(target)) ++drafts_[array_number(target)].uses;
    }
    summary = kArrayBit + size32(drafts_);
    drafts_.push_back({.first = first, .end = size32(draft_elements_)});
  }
  targets_.resize(first_target);
  return summary;
}

bool Reducer::first_sight(Target target) {
  std::uint32_t& last_seen = is_array(target) ? drafts_[array_number(target)].last_seen : notes_[target];
  return std::exchange(last_seen, set_number_) != set_number_;
}

void Reducer::fold_drafts() {
  const auto push_elements = [&](const Draft& draft) {
    targets_.insert(targets_.end(), draft_elements_.begin() + draft.first,
                    draft_elements_.begin() + draft.end);
  };
  for (Draft& draft : drafts_) {
    if (draft.uses < 2) continue;
    ++set_number_;
    push_elements(draft);
    while (!targets_.empty()) {
      const Target target = targets_.back();
      targets_.pop_back();
      if (!first_sight(target)) continue;
      if (!is_array(target)) {
        mirror_.elements.push_back(target);
      } else if (const Draft& inner = drafts_[array_number(target)]; inner.uses < 2) {
        push_elements(inner);
      } else {
        mirror_.elements.push_back(inner.array);
      }
    }
    draft.array = kArrayBit + mirror_.array_count();
    mirror_.first_element.push_back(size32(mirror_.elements));
  }
}

void Reducer::tie_rings() {
  for (const Mirror::Holder& holder : mirror_.holders) notes_[holder.node] = kNoTarget;
  for (const Exit& exit : exits_) {
    notes_[exit.head] = is_array(exit.target) ? drafts_[array_number(exit.target)].array : exit.target;
  }
  for (std::size_t i = mirror_.holders.size(); i-- > 0;) {
    Mirror::Holder& holder = mirror_.holders[i];
    holder.head = states_[holder.node] - kFinished;
    holder.target = std::exchange(notes_[holder.head], holder.node);
  }
}

}  // namespace heapbridge::graph
