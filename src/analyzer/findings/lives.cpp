#include "analyzer/findings/lives.h"

#include <bitset>
#include <boost/unordered/unordered_flat_set.hpp>
#include <charconv>
#include <deque>
#include <map>
#include <set>

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxLives = 1000;
constexpr std::size_t kMaxLivesByType = 3;

// Rules out nearly every step with one bit.
class Filter {
 public:
  void add(std::uint64_t value) { bits_.set(index(value)); }
  bool may_have(std::uint64_t value) const { return bits_[index(value)]; }

 private:
  static std::size_t index(std::uint64_t value) {
    return static_cast<std::size_t>((value * 0x9e3779b97f4a7c15) >> 48);
  }
  std::bitset<1 << 16> bits_;
};

// The first pass over the journal: which objects a query means.
class Selection {
 public:
  Selection(const Ledger& ledger, const Query& query) : ledger_(ledger), query_(query) {}

  void consider(StepId id, const Step& step) {
    if (!is_in_scope(id, step)) return;
    const bool by_hash = step.has_hash && step.hash == query_.hash;
    const bool by_handle = step.handle == query_.handle && step.handle != 0 &&
                           (!query_.failure || step.table == query_.failure->table);
    const bool by_type = !query_.dead_type.empty() && step.deletes() && step.action != Action::kSwappedOut &&
                         ledger_.names().type(step.type).dotnet == query_.dead_type;
    if (step.object == 0) {
      if ((by_hash || by_handle) && step.action == Action::kNamed) awaited = step.handle;
      if ((by_hash || by_handle) && loose.size() < kMaxLives) loose.insert(id);
    } else if (by_hash || by_handle || by_type || step.handle == awaited) {
      if (step.handle == awaited) awaited.reset();
      add(step.object, by_type ? kMaxLivesByType : query_.failure && !query_.hash ? 1 : kMaxLives);
    }
  }

  std::deque<ObjectId> objects;
  std::set<StepId> loose;                // Matching steps that belong to no object.
  std::optional<std::uint64_t> awaited;  // A handle that a line named before any event did.
  std::uint64_t left_out = 0;

 private:
  bool is_in_scope(StepId id, const Step& step) const {
    if (!query_.failure) return true;
    if (step.process == query_.process->index()) return query_.hash || id < query_.failure->step;
    // The crash may be in a logcat with no events, and they in a file with no pid.
    const Census& own = query_.process->census();
    const bool has_own_events =
        query_.failure->table == Table::kLocal ? own.created[2] + own.deleted[2] > 0 : own.events > 0;
    return !has_own_events && (own.pid == 0 || ledger_.processes()[step.process].census().pid == 0);
  }

  void add(ObjectId object, std::size_t limit) {
    if (!known_.insert(object).second) return;
    objects.push_back(object);
    if (objects.size() <= limit) return;
    known_.erase(objects.front());
    objects.pop_front();
    left_out += query_.failure ? 0U : 1U;
  }

  const Ledger& ledger_;
  const Query& query_;
  boost::unordered_flat_set<ObjectId> known_;
};

// The second pass: those objects' steps.
class Collector {
 public:
  Collector(const Ledger& ledger, const std::vector<Selection>& selections) : ledger_(ledger) {
    for (const Selection& selection : selections) {
      for (const ObjectId object : selection.objects) {
        by_object[object];
        objects_.add(object);
      }
      loose_.insert(selection.loose.begin(), selection.loose.end());
    }
  }

  void consider(StepId id, const Step& step) {
    if (step.object == 0) {
      consider_loose(id, step);
    } else if (objects_.may_have(step.object) && by_object.contains(step.object)) {
      Life& life = by_object[step.object];
      if (const auto named = named_.extract(step.handle)) adopt(life, named.mapped());
      add(life, id, step);
    }
  }

  std::map<ObjectId, Life> by_object;
  std::map<StepId, Life> by_step;

 private:
  bool awaits_finalizer(const Life& life, const Step& step) const {
    if (life.hash != step.hash || life.process->index() != step.process) return false;
    const Action last = life.steps.back().action;
    return (last == Action::kCollected || last == Action::kDeleted) &&
           (life.type == 0 ||
            ledger_.names().type(life.type).dotnet == ledger_.names().type(step.type).dotnet);
  }

  void consider_loose(StepId id, const Step& step) {
    if (step.action == Action::kFinalized && hashes_.may_have(step.hash)) {
      for (auto& [object, life] : by_object) {
        if (!awaits_finalizer(life, step)) continue;
        add(life, id, step);
        return;
      }
    }
    if (!loose_.contains(id)) return;
    add(by_step[id], id, step);
    if (step.action == Action::kNamed) named_[step.handle] = id;
  }

  void adopt(Life& life, StepId named) {
    const Step step = by_step.extract(named).mapped().steps[0];
    add(life, named, step);
    std::ranges::rotate(life.steps, life.steps.end() - 1);
    std::ranges::rotate(life.ids, life.ids.end() - 1);
  }

  void add(Life& life, StepId id, const Step& step) {
    life.process = &ledger_.processes()[step.process];
    if (life.type == 0) life.type = step.type;
    if (step.has_hash) {
      life.hash = step.hash;
      hashes_.add(step.hash);
    }
    life.steps.push_back(step);
    life.ids.push_back(id);
  }

  const Ledger& ledger_;
  Filter objects_;
  Filter hashes_;
  std::set<StepId> loose_;
  std::map<std::uint64_t, StepId> named_;
};

std::vector<Selection> select(const Ledger& ledger, std::span<const Query> queries) {
  std::vector<Selection> selections;
  Filter values;
  bool by_type = false;
  for (const Query& query : queries) {
    selections.emplace_back(ledger, query);
    if (query.handle) values.add(*query.handle);
    if (query.hash) values.add(*query.hash);
    by_type |= !query.dead_type.empty();
  }
  const auto offer = [&](StepId id, const Step& step) {
    for (Selection& selection : selections) {
      selection.consider(id, step);
      if (selection.awaited) values.add(*selection.awaited);
    }
  };
  ledger.archive().journal.scan([&](StepId id, std::span<const Step> steps) {
    for (const Step& step : steps) {
      if (values.may_have(step.handle) || (step.has_hash && values.may_have(step.hash)) ||
          (by_type && step.deletes()))
        offer(id, step);
      ++id;
    }
  });
  return selections;
}

std::vector<std::uint64_t> readings_of(std::string_view id) {
  if (id.size() > 2 && id[id.size() - 2] == '/') id.remove_suffix(2);
  const bool is_hex = id.starts_with("0x") || id.starts_with("0X");
  const bool is_negative = id.starts_with('-');
  id.remove_prefix(is_hex ? 2 : is_negative ? 1 : 0);
  std::vector<std::uint64_t> readings;
  for (const int base : {10, 16}) {
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(id.data(), id.data() + id.size(), value, base);
    if (error != std::errc() || end != id.data() + id.size() || (base == 10 ? is_hex : is_negative)) continue;
    readings.push_back(is_negative ? static_cast<std::uint32_t>(0 - value) : value);
  }
  return readings;
}

}  // namespace

bool is_id(const std::string& text) {
  return !readings_of(text).empty();
}

Matches find_lives(const Ledger& ledger, const std::string& id) {
  std::vector<Query> queries;
  for (const std::uint64_t value : readings_of(id)) {
    queries.emplace_back().handle = value;
    if (value >> 32 == 0) queries.back().hash = static_cast<std::uint32_t>(value);
  }
  for (Matches& matches : find_lives(ledger, queries)) {
    if (!matches.lives.empty()) return std::move(matches);
  }
  return {};
}

Query query_for(const Process& process, const Failure& failure) {
  Query query;
  query.failure = &failure;
  query.process = &process;
  query.hash = failure.hash;
  if (failure.handle != 0) query.handle = failure.handle;
  if (!query.hash && !query.handle) query.dead_type = failure.type;
  return query;
}

std::vector<Matches> find_lives(const Ledger& ledger, std::span<const Query> queries) {
  if (queries.empty()) return {};
  const std::vector<Selection> selections = select(ledger, queries);
  Collector collector(ledger, selections);
  if (std::ranges::any_of(
          selections, [](const Selection& each) { return !each.objects.empty() || !each.loose.empty(); })) {
    ledger.archive().journal.scan([&](StepId id, std::span<const Step> steps) {
      for (const Step& step : steps) collector.consider(id++, step);
    });
  }

  std::vector<Matches> all;
  for (const Selection& selection : selections) {
    Matches& matches = all.emplace_back(Matches{{}, selection.left_out});
    for (const ObjectId object : selection.objects) matches.lives.push_back(collector.by_object.at(object));
    for (const StepId id : selection.loose) {
      if (collector.by_step.contains(id)) matches.lives.push_back(collector.by_step.at(id));
    }
    std::ranges::stable_sort(matches.lives, {}, [](const Life& life) { return life.ids[0]; });
  }
  return all;
}

}  // namespace heapbridge::analyzer
