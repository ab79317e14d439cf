#include "round/round_spew.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "refs/text.h"
#include "round/life_story.h"

namespace heapbridge::round {
namespace {

struct Groups {
  std::vector<std::pair<std::size_t, graph::NodeId>> members;  // Sorted by group.
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  std::size_t count = 0;
};

Groups group(const graph::Mirror& mirror, std::size_t node_count) {
  Groups groups;
  std::vector<std::size_t> group_of(node_count);
  for (const graph::Mirror::Holder& holder : mirror.holders) {
    if (holder.node == holder.head) group_of[holder.node] = groups.count++;
  }
  for (const graph::Mirror::Holder& holder : mirror.holders) {
    group_of[holder.node] = group_of[holder.head];
    groups.members.emplace_back(group_of[holder.node], holder.node);
  }
  for (const graph::NodeId wrapper : mirror.wrappers) {
    group_of[wrapper] = groups.count++;
    groups.members.emplace_back(group_of[wrapper], wrapper);
  }
  std::ranges::sort(groups.members);

  const std::size_t first_array = std::exchange(groups.count, groups.count + mirror.array_count());
  const auto connect = [&](std::size_t source, graph::Target target) {
    if (target == graph::kNoTarget) return;
    const std::size_t to =
        graph::is_array(target) ? first_array + graph::array_number(target) : group_of[target];
    if (to != source) groups.edges.emplace_back(source, to);
  };
  for (const graph::Mirror::Holder& holder : mirror.holders) connect(group_of[holder.node], holder.target);
  for (std::uint32_t number = 0; number < mirror.array_count(); ++number) {
    for (const graph::Target target : mirror.array(number)) connect(first_array + number, target);
  }
  return groups;
}

}  // namespace

void spew_mirror(const SlotTable& slots, const graph::Mirror& mirror,
                 std::span<const Handle> peers) noexcept {
  if (!refs::is_on(refs::Topic::kSpew)) return;
  refs::write_or_drop([&] {
    const Groups groups = group(mirror, peers.size());
    refs::spew_graph(groups.count, groups.edges.size());
    auto member = groups.members.begin();
    for (std::size_t number = 0; number < groups.count; ++number) {
      const auto end =
          std::find_if(member, groups.members.end(), [&](auto other) { return other.first != number; });
      refs::spew_group(number, static_cast<std::size_t>(end - member));
      for (; member != end; ++member) {
        const Slot& slot = slots.of(peers[member->second]);
        // The host may be moving its object, so the slot's address stands for it.
        if (slot.label) refs::spew_object(&slot, as_global(*slot.label).handle, identity_of(*slot.label));
      }
    }
    for (std::size_t edge = 0; edge < groups.edges.size(); ++edge) {
      refs::spew_edge(edge, groups.edges[edge].first, groups.edges[edge].second);
    }
  });
}

void spew_verdicts(const SlotTable& slots, const graph::Mirror& mirror,
                   std::span<const Handle> peers) noexcept {
  if (!refs::is_on(refs::Topic::kSpew)) return;
  const auto survived = [&](graph::NodeId node) { return !slots.of(peers[node]).stamp().has(Stamp::kFreed); };
  const auto survivors = std::ranges::count_if(mirror.holders, survived, &graph::Mirror::Holder::node) +
                         std::ranges::count_if(mirror.wrappers, survived);
  refs::spew_summary(mirror.holders.size() + mirror.wrappers.size(), static_cast<std::size_t>(survivors));
}

RoundTrace::RoundTrace(const Statistics& statistics, std::string_view cause, std::span<const Handle> peers,
                       std::chrono::nanoseconds walk) {
  if (!refs::is_on(refs::Topic::kSpew)) return;
  statistics_ = &statistics;
  report_.started = std::chrono::system_clock::now();
  report_.cause = cause;
  report_.peers = peers.size() - static_cast<std::size_t>(std::ranges::count(peers, kNoHandle));
  report_.walk = walk;
  before_ = statistics.read();
  start_ = std::chrono::steady_clock::now();
}

RoundTrace::~RoundTrace() {
  if (statistics_ == nullptr) return;
  const Counters after = statistics_->read();
  if (after.rounds == before_.rounds) return;
  const bool is_exact = after.exact_rounds != before_.exact_rounds;
  report_.number = after.rounds;
  report_.kind = is_exact ? "exact" : "deferred";
  report_.total = report_.walk + (std::chrono::steady_clock::now() - start_);
  report_.reduce = std::chrono::nanoseconds(after.reduce_ns - before_.reduce_ns);
  report_.java_gc = std::chrono::nanoseconds(is_exact ? after.forced_java_ns - before_.forced_java_ns : 0);
  report_.mirror = report_.total - report_.walk - report_.reduce - report_.java_gc;
  refs::spew_round(report_);
}

}  // namespace heapbridge::round
