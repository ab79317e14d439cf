#include "shape.h"

namespace heapbridge::test {
namespace {

using Successors = std::vector<std::vector<Node>>;

Flags flood(const Successors& successors, std::vector<Node> pending) {
  Flags reached(successors.size());
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    if (std::exchange(reached[node], 1) != 0) continue;
    pending.insert(pending.end(), successors[node].begin(), successors[node].end());
  }
  return reached;
}

}  // namespace

Node Shape::add(Role role) {
  roles.push_back(role);
  return size() - 1;
}

Node Shape::add_cluster() {
  const Node head = add(Role::kHolder);
  const Node ring = add(Role::kHolder);
  const Node hub = add(Role::kPlain);
  const Node button = add(Role::kWrapper);
  const Node listener = add(Role::kHolder);
  const Node link = add(Role::kPlain);
  const Node tail = add(Role::kHolder);
  host_edges.insert(host_edges.end(), {{head, ring}, {ring, head}, {ring, hub}, {hub, button}});
  host_edges.insert(host_edges.end(), {{listener, hub}, {listener, link}, {link, tail}});
  for (int leaf = 0; leaf < 6; ++leaf) host_edges.emplace_back(hub, add(Role::kHolder));
  java_edges.insert(java_edges.end(), {{button, listener}, {tail, head}});
  return head;
}

Flags Shape::reachable() const {
  // Host halves come first, then Java halves.
  const auto java = [&](Node node) { return size() + node; };
  Successors successors(2 * roles.size());
  for (const auto& [source, target] : host_edges) successors[source].push_back(target);

  std::vector<Node> holders;
  for (Node node = 0; node < size(); ++node) {
    if (roles[node] == Role::kHolder) holders.push_back(node);
  }
  const Flags behind_holders = flood(successors, holders);

  std::vector<Node> roots;
  for (Node node = 0; node < size(); ++node) {
    if (roles[node] == Role::kHolder) successors[java(node)].push_back(node);
    if (roles[node] == Role::kHolder || roles[node] == Role::kWrapper) successors[node].push_back(java(node));
    // A wrapper that no holder reaches enters no round, and holds its object until it is released.
    if (roles[node] == Role::kWrapper && behind_holders[node] == 0) roots.push_back(java(node));
  }
  for (const auto& [source, target] : java_edges) successors[java(source)].push_back(java(target));
  for (const Node root : java_roots) roots.push_back(java(root));

  Flags reached = flood(successors, roots);
  reached.resize(size());
  return reached;
}

Shape live_and_dead_clusters() {
  Shape shape;
  shape.java_roots.push_back(shape.add_cluster());
  shape.add_cluster();
  return shape;
}

std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  out << "roles ";
  for (const Role role : shape.roles) out << "PWHD"[static_cast<int>(role)];
  out << ", host edges";
  for (const auto& [source, target] : shape.host_edges) out << ' ' << source << '>' << target;
  out << ", Java edges";
  for (const auto& [source, target] : shape.java_edges) out << ' ' << source << '>' << target;
  out << ", Java roots";
  for (const Node root : shape.java_roots) out << ' ' << root;
  return out;
}

}  // namespace heapbridge::test
