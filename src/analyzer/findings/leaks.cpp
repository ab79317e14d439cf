#include "analyzer/findings/leaks.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "analyzer/findings/coverage.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::uint64_t kMinSuspect = 10;
constexpr std::uint64_t kMaxClassesFromOneStack = 500;  // More, and something looks a class up in a loop.

std::size_t slot(Holder holder) {
  return static_cast<std::size_t>(holder);
}

Holder holder_by_rounds(const Process& process, const Holding& holding) {
  const Census& census = process.census();
  if (process.holdings().outlived_peer(holding)) return Holder::kNobody;
  // A deferred round gives no verdict on a peer that Java holds: it just stays weak.
  if (holding.weakened_in != 0)
    return holding.survived_in != 0 || census.is_heapbridge ? Holder::kJava : Holder::kUnknown;
  if (holding.survived_in != 0) {
    // A round of a young collection leaves out old peers, so only one that took in a peer as old tells.
    const auto later =
        std::ranges::upper_bound(census.reaches, holding.survived_in, {}, &Census::Reach::round);
    const bool was_left_out = later != census.reaches.end() && later->oldest <= holding.born &&
                              process.rounds().is_over(later->round);
    return was_left_out ? Holder::kDotnet : Holder::kJava;
  }
  return holding.born < census.collections[0] ? Holder::kDotnet : Holder::kUnknown;
}

bool awaits_collection(const Census& census, const Holding& holding) {
  if (holding.survived_in != 0) return false;
  return holding.weakened_in != 0 ? holding.weakened_in > census.last_round_freed
                                  : holding.born >= census.collections[0];
}

// All the references of one type from one line, living and dead.
struct Source {
  std::string type;
  std::string java_type;
  Frame site;
  Tally tally;
  std::map<std::pair<bool, Holder>, std::vector<const Holding*>> parts;  // By whether they are classes.
  std::uint64_t live = 0;
};

class ProcessLeaks {
 public:
  ProcessLeaks(const Ledger& ledger, const Process& process, const StackReader& stacks)
      : ledger_(ledger), process_(process), census_(process.census()), stacks_(stacks) {}

  void add_to(Leaks& leaks) {
    gather();
    std::map<std::string, Returning> returning;
    for (const auto& [key, source] : sources_) {
      add_groups(source, leaks);
      if (source.tally.survivals == 0) continue;
      Returning& type = returning[source.type];
      type = {&process_, source.type, type.objects + source.tally.survivors,
              type.survivals + source.tally.survivals};
    }
    for (auto& [name, type] : returning) leaks.returning.push_back(std::move(type));
  }

 private:
  struct Known {
    Source* source = nullptr;
    bool is_class = false;
    bool is_for_peer = false;
    std::uint64_t live = 0;
  };

  Holder holder_of(const Holding& holding) const {
    // Made for a peer, which then took another: it was never named, and a collection has passed it by.
    const Holder holder = holder_by_rounds(process_, holding);
    const bool was_replaced = holder == Holder::kDotnet && !holding.is_peer && names_every_peer_ &&
                              origins_.at({holding.stack, holding.type}).is_for_peer;
    return was_replaced ? Holder::kNobody : holder;
  }

  void add_groups(const Source& source, Leaks& leaks) const {
    std::uint64_t ended_from_baseline = source.tally.ended_from_baseline;
    for (const auto& [part, members] : source.parts) {
      Group group = summarise(source, members);
      if (part.second != Holder::kNobody)
        group.growth -= static_cast<std::int64_t>(std::exchange(ended_from_baseline, 0));
      const bool is_churn = group.freed >= group.count &&
                            group.overdue < std::max<std::uint64_t>(3, group.count / 10) &&
                            group.held_by != Holder::kNobody;
      const bool is_steady = ledger_.archive().from && group.growth <= 0;
      (part.first  ? leaks.classes
       : is_churn  ? leaks.churn
       : is_steady ? leaks.steady
                   : leaks.groups)
          .push_back(std::move(group));
    }
    if (source.parts.empty() && source.tally.ended > 0) {
      Group gone = summarise(source, {});
      gone.growth = -static_cast<std::int64_t>(ended_from_baseline);
      (2 * ended_from_baseline > gone.freed ? leaks.steady : leaks.churn).push_back(std::move(gone));
    }
  }

  Known& look_up(Origin origin) {
    Known& known = origins_[origin];
    if (known.source) return known;
    const auto [stack, type_id] = origin;
    const Names::Type& type = ledger_.names().type(type_id);
    known.is_class = stacks_.takes_class_reference(stack) || type.java == "java/lang/Class";
    known.is_for_peer = stacks_.mentions(stack, "ConstructPeer") || stacks_.mentions(stack, "AddPeer");
    std::string name = type.name();
    if (name.empty()) name = known.is_class ? "java/lang/Class" : stacks_.constructed_type(stack);
    if (name.empty()) name = kUnknownType;
    const Frame site = stacks_.site(stack, name);
    known.source = &sources_[{name, site.text()}];
    known.source->type = name;
    known.source->site = site;
    known.source->java_type = std::max(known.source->java_type, type.java);
    return known;
  }

  void gather() {
    for (const auto& [origin, tally] : process_.holdings().tallies()) look_up(origin).source->tally += tally;
    for (const Holding& holding : process_.holdings().all()) {
      if (holding.is_live()) ++look_up({holding.stack, holding.type}).live;
    }
    for (const Holding& holding : process_.holdings().all()) {
      if (!holding.is_live()) continue;
      const Known& known = look_up({holding.stack, holding.type});
      const Holder holder = holder_of(holding);
      // Where nothing else tells references apart, their holder does.
      const bool apart = holder == Holder::kNobody || (holding.stack == 0 && holding.type == 0);
      const bool is_class = known.is_class && known.live <= kMaxClassesFromOneStack;
      known.source->parts[{is_class, apart && !is_class ? holder : Holder::kUnknown}].push_back(&holding);
      ++known.source->live;
    }
  }

  bool is_overdue(const Source& source, const Holding& holding) const {
    const Tally& tally = source.tally;
    if (tally.ended < source.live) return true;
    if (tally.collected * 2 > tally.ended && awaits_collection(census_, holding)) return false;
    // A backlog that is always being worked off, but too slowly, is growth too.
    return tally.ended < 8 * source.live ||
           (census_.made - holding.born) > 3 * (tally.lifetimes / tally.ended + 1);
  }

  Group summarise(const Source& source, const std::vector<const Holding*>& members) const {
    Group group;
    group.process = &process_;
    group.type = source.type;
    group.java_type = source.java_type;
    group.site = source.site;
    group.count = members.size();
    group.freed = source.tally.ended;
    if (members.empty()) return group;

    const std::uint64_t baseline = census_.baseline         ? census_.baseline->made
                                   : ledger_.archive().from ? census_.made
                                                            : 0;
    std::map<StackId, std::uint64_t> stacks;
    std::map<StackId, std::uint64_t> new_stacks;
    for (const Holding* holding : members) {
      const Holder holder = holder_of(*holding);
      ++group.holders[slot(holder)];
      ++stacks[holding->stack];
      ++group.history[holding->born * Group::kHistory / (census_.made + 1)];
      group.weak += holding->handles[0] == 0 ? 1U : 0U;
      group.peers += holding->is_peer ? 1U : 0U;
      group.overdue += holder == Holder::kNobody || is_overdue(source, *holding) ? 1U : 0U;
      if (holding->born < baseline || holding->is_inherited) continue;
      ++group.growth;
      ++new_stacks[holding->stack];
    }
    std::partial_sum(group.history.begin(), group.history.end(), group.history.begin());
    group.new_stacks.assign(new_stacks.begin(), new_stacks.end());
    group.stacks.assign(stacks.begin(), stacks.end());
    std::ranges::stable_sort(group.stacks, std::greater(), &std::pair<StackId, std::uint64_t>::second);
    const auto* most = std::max_element(group.holders.data(), &group.holders[slot(Holder::kUnknown)]);
    // A handful that a round has seen cannot speak for thousands that none has.
    if (*most >= kMinSuspect || *most * 4 >= group.holders[slot(Holder::kUnknown)])
      group.held_by = static_cast<Holder>(most - group.holders.data());

    const Holding* oldest = std::ranges::min(members, {}, &Holding::step);
    const Holding* newest = std::ranges::max(members, {}, &Holding::step);
    group.first = oldest->position;
    group.last = newest->position;
    group.example = oldest->handle;
    // A bounded cache always has new members, but its oldest is no older than those that it has freed.
    const bool is_level = group.freed >= group.count &&
                          2 * (census_.made - oldest->born) < 3 * (source.tally.lifetimes / group.freed);
    group.is_growing = group.growth > 0 && !is_level && newest->born >= census_.made / 4 &&
                       newest->born >= census_.collections[2];
    group.outgrew_a_collection = census_.first_collection && newest->born >= *census_.first_collection;
    return group;
  }

  const Ledger& ledger_;
  const Process& process_;
  const Census& census_;
  const StackReader& stacks_;
  bool names_every_peer_ = census_.named > 0 && lost_lines(process_) == 0;
  std::map<std::pair<std::string, std::string>, Source> sources_;
  boost::unordered_flat_map<Origin, Known> origins_;
};

}  // namespace

Leaks find_leaks(const Ledger& ledger, const StackReader& stacks) {
  Leaks leaks;
  for (const Process& process : ledger.processes()) ProcessLeaks(ledger, process, stacks).add_to(leaks);

  // What stopped growing is more likely a cache. What outlived its peer is certainly lost, and keeps others
  // alive.
  const auto likelihood = [&](const Group& group) {
    const std::uint64_t size =
        ledger.archive().from ? static_cast<std::uint64_t>(group.growth) : group.overdue;
    return size * (group.held_by == Holder::kNobody ? 7 : group.is_growing || ledger.archive().from ? 5 : 1);
  };
  std::ranges::stable_sort(leaks.groups, std::greater(), likelihood);
  std::ranges::stable_sort(leaks.churn, std::greater(), &Group::freed);
  std::ranges::stable_sort(leaks.classes, std::greater(), &Group::count);
  std::ranges::stable_sort(leaks.steady, std::greater(), &Group::count);
  std::ranges::stable_sort(leaks.returning, std::greater(), &Returning::survivals);
  return leaks;
}

std::uint64_t total_count(const std::vector<Group>& groups) {
  std::uint64_t total = 0;
  for (const Group& group : groups) total += group.count;
  return total;
}

bool is_suspect(const Group& group) {
  return group.held_by == Holder::kNobody || group.overdue >= kMinSuspect;
}

std::string_view holder_id(Holder holder) {
  constexpr std::string_view kIds[] = {"dotnet", "java", "nobody", "unknown"};
  return kIds[slot(holder)];
}

std::string_view holder_words(Holder holder) {
  constexpr std::string_view kWords[] = {"held from .NET", "held by Java", "held by nobody",
                                         "holder unknown"};
  return kWords[slot(holder)];
}

std::string advice(const Group& group) {
  const Census& census = group.process->census();
  switch (group.held_by) {
    case Holder::kDotnet:
      if (group.peers == 0 && census.named > 0)
        return "These are raw references with no .NET peer, so no collection will free them. Whatever made "
               "each must delete it, with DeleteGlobalRef or the like.";
      return "Collections ran, and .NET still reached them. Look for a static field, cache, list or event "
             "handler that keeps them, and remove or dispose them there.";
    case Holder::kJava:
      if (group.weak * 2 > group.count && census.is_heapbridge)
        return ".NET has let go of them, and Java holds them or has yet to collect them. Call "
               "Bridge.Collect() to be sure. If they stay, look for a listener or callback that is never "
               "removed.";
      return ".NET has let go of them, but they survived Java's collection. Look for a listener, callback or "
             "view that is added on the Java side and never removed.";
    case Holder::kNobody:
      return "Each outlived its peer, so no collection will free it or its Java object. Either a handle was "
             "copied and never deleted, or a peer was constructed twice and overwrote its first reference.";
    default:
      return "No round has run since they, or most of them, were made, so they may only be waiting for .NET "
             "to collect: small "
             "wrappers put no pressure on its heap. Call GC.Collect() and capture again, or dispose them "
             "when you are done.";
  }
}

}  // namespace heapbridge::analyzer
