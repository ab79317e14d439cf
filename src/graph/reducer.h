// Reduces an object graph to a mirror, in linear time and with no recursion.
//
// Tarjan's search finishes each strongly connected component after all that it reaches, so a component can
// be summed up at once by a single Target: nothing if it reaches no peer, its first holder if it has one,
// its only target if it has one, and otherwise a draft array of its targets. A second pass folds each draft
// that only one other draft uses into that one. What remains are the hubs, which is what keeps the mirror
// linear: copying a shared draft into its users would multiply edges.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/graph.h"
#include "graph/mirror.h"

namespace heapbridge::graph {

// Keeps its buffers from one graph to the next.
class Reducer {
 public:
  // The result is valid until the next call. Rings follow node order, so holders that keep their order from
  // one graph to the next keep their rings.
  const Mirror& reduce(const Graph& graph, std::span<const Role> roles);

 private:
  struct Frame {
    NodeId node;
    std::uint32_t next_edge;
    std::uint32_t first_target;
  };
  struct Draft {
    std::uint32_t first;
    std::uint32_t end;
    std::uint32_t uses = 0;  // A holder's use counts double, since a holder needs a real array.
    std::uint32_t last_seen = 0;
    Target array = kNoTarget;
  };
  // Where the last holder of a ring points.
  struct Exit {
    NodeId head;
    Target target;
  };

  void search(NodeId root);
  void finish_component(std::uint32_t position, std::uint32_t first_target);
  Target sum_up(std::uint32_t first_target);
  bool first_sight(Target target);
  void fold_drafts();
  void tie_rings();

  Graph graph_;
  std::span<const Role> roles_;
  // Per node: 0 if unvisited, kFinished | its component's Target, or else the lowest position in `open_`,
  // from 1, that it is known to reach.
  std::vector<std::uint32_t> states_;
  // Per peer node: the last set of targets that it was put in. Once the sets are built, per head: the
  // target of the next holder to be tied into its ring.
  std::vector<std::uint32_t> notes_;
  std::vector<Frame> frames_;
  std::vector<NodeId> open_;
  std::vector<Target> targets_;  // Of the open components, innermost last.
  std::vector<Draft> drafts_;
  std::vector<Target> draft_elements_;
  std::vector<Exit> exits_;
  std::uint32_t set_number_ = 0;
  Mirror mirror_;
};

}  // namespace heapbridge::graph
