#include "analyzer/views/json.h"

#include <nlohmann/json.hpp>

#include "analyzer/findings/words.h"

namespace heapbridge::analyzer {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::string_view text) {
  return text.empty() ? Json() : Json(text);
}
Json milliseconds(Time duration) {
  return duration == kNoTime ? Json() : Json(static_cast<double>(duration) / 1000);
}
Json hex_or_null(std::optional<std::uint64_t> number) {
  return number ? Json(hex(*number)) : Json();
}
Json pid_of(const Process* process) {
  return process && process->census().pid != 0 ? Json(process->census().pid) : Json();
}

template <typename Number>
Json by_table(Number global, Number weak) {
  return {{"global", global}, {"weak", weak}};
}

template <typename Items, typename Convert>
Json list_of(const Items& items, const Convert& convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Json site_json(const Frame& site) {
  if (site.empty()) return {};
  return {{"text", site.text()},
          {"method", site.method},
          {"file", or_null(site.file)},
          {"line", site.file.empty() ? Json() : Json(site.line)}};
}

Json rounds_totals_json(const RoundTotals& rounds) {
  return {{"count", rounds.rounds},
          {"peers", rounds.peers},
          {"freed", rounds.freed},
          {"largest", rounds.largest},
          {"total_ms", milliseconds(rounds.timed > 0 ? rounds.duration : kNoTime)},
          {"longest_ms", milliseconds(rounds.timed > 0 ? rounds.longest : kNoTime)}};
}

Json totals_json(const Totals& totals) {
  return {{"events",
           {{"global_new", totals.created[0]},
            {"global_delete", totals.deleted[0]},
            {"weak_new", totals.created[1]},
            {"weak_delete", totals.deleted[1]},
            {"local_new", totals.created[2]},
            {"local_delete", totals.deleted[2]}}},
          {"live", by_table(totals.live[0], totals.live[1])},
          {"peak", by_table(totals.peak[0], totals.peak[1])},
          {"rounds", rounds_totals_json(totals.rounds)}};
}

class Writer {
 public:
  explicit Writer(const Findings& findings) : findings_(findings), names_(findings.ledger.names()) {}

  Json position(const Position& at) const {
    if (at.line == 0) return {};
    return {{"file", findings_.ledger.input_names()[at.input]},
            {"line", at.line},
            {"time", at.time == kNoTime ? Json() : Json(format_time(at.time))}};
  }

  Json stack(StackId id) const {
    return list_of(names_.stack(id), [&](TextId frame) { return names_.text(frame); });
  }

  // What says which process something is in.
  Json in(const Process* process) const {
    const auto found = std::ranges::find(findings_.processes, process);
    return {
        {"pid", pid_of(process)},
        {"run", found == findings_.processes.end() ? Json() : Json(found - findings_.processes.begin() + 1)}};
  }

  Json process(const Process& process) const {
    Totals totals;
    totals.add(process);
    const Census& census = process.census();
    Json json = in(&process);
    json.update(totals_json(totals));
    json.update(
        {{"printed", census.events == 0 ? Json() : by_table(census.last_printed[0], census.last_printed[1])},
         {"missed_at_start", missed_at_start(process)},
         {"lost_lines", lost_lines(process)},
         {"unmatched_deletes", census.unmatched_deletes},
         {"first", position(census.first)},
         {"last", position(census.last)}});
    return json;
  }

  Json groups(std::span<const Group> all) const {
    return list_of(all, [&](const Group& group) {
      Json holders;
      for (std::size_t holder = 0; holder < group.holders.size(); ++holder)
        holders[holder_id(static_cast<Holder>(holder))] = group.holders[holder];
      Json json = {{"type", group.type},
                   {"count", group.count},
                   {"held_by", holder_id(group.held_by)},
                   {"site", site_json(group.site)},
                   {"java_type", or_null(group.java_type)},
                   {"growth", group.growth},
                   {"growing", group.is_growing},
                   {"freed", group.freed},
                   {"holders", holders},
                   {"first", position(group.first)},
                   {"last", position(group.last)},
                   {"example", group.count == 0 ? Json() : Json(hex(group.example))},
                   {"stack", stack(group.stacks.empty() ? 0 : group.stacks[0].first)}};
      json.update(in(group.process));
      return json;
    });
  }

  Json faults() const {
    return list_of(findings_.incidents, [&](const Incident& incident) {
      const Failure& failure = *incident.failure;
      std::vector<DumpRow> dump = failure.dump;
      std::ranges::stable_sort(dump, std::greater(), &DumpRow::references);
      Json json = {{"kind", failure_id(failure.kind)},
                   {"title", incident.title},
                   {"details", incident.explanation},
                   {"at", position(failure.position)},
                   {"table", table_name(failure.table)},
                   {"handle", failure.handle == 0 ? Json() : Json(hex(failure.handle))},
                   {"hash", hex_or_null(failure.hash)},
                   {"type", or_null(failure.type)},
                   {"limit", failure.kind == FailureKind::kOverflow ? Json(failure.limit) : Json()},
                   {"dump", list_of(dump, [](const DumpRow& row) {
                      return Json{{"type", row.type}, {"count", row.references}, {"unique", row.objects}};
                    })}};
      json.update(in(incident.process));
      return json;
    });
  }

  Json story(const Story& story) const {
    Json json = {{"type", or_null(story.type)},
                 {"java_type", or_null(story.java_type)},
                 {"hash", hex_or_null(story.hash)},
                 {"fate", story.fate},
                 {"outcome", story.outcome}};
    json.update(in(story.process));
    json["steps"] = list_of(story.episodes, [&](const Episode& episode) {
      const Step& step = episode.step;
      return Json{{"action", deed_id(episode.deed)},
                  {"text", episode.text},
                  {"at", position(step.position())},
                  {"handle", step.handle == 0 ? Json() : Json(hex(step.handle))},
                  {"table", table_name(step.table)},
                  {"round", step.by_bridge() ? Json(step.round) : Json()},
                  {"thread", or_null(names_.text(step.thread))},
                  {"site", site_json(episode.site)},
                  {"stack", stack(episode.stack)}};
    });
    return json;
  }

  void add_rounds(const Process& process, Json& json) const {
    const auto add = [&](const char* list, Json item) {
      item.update(in(&process));
      json[list].push_back(std::move(item));
    };
    const Rhythm rhythm = rhythm_of(process.rounds());
    Json totals = rounds_totals_json(process.rounds().totals());
    totals.update({{"median_ms", milliseconds(rhythm.median_duration)},
                   {"median_interval_ms", milliseconds(rhythm.median_interval)},
                   {"median_peers", rhythm.median_peers}});
    add("processes", totals);
    for (const Round& round : process.rounds().latest()) {
      const std::optional<std::uint32_t> freed = round.freed();
      add("rounds", {{"number", round.number},
                     {"at", position(round.start)},
                     {"duration_ms", milliseconds(round.duration())},
                     {"java_gc_ms", milliseconds(round.java_duration)},
                     {"peers", round.peers()},
                     {"freed", freed ? Json(*freed) : Json()},
                     {"survived", freed ? Json(round.peers() - std::min(*freed, round.peers())) : Json()},
                     {"kind", or_null(names_.text(round.kind))},
                     {"cause", round.storm != 0 ? Json("threshold") : or_null(names_.text(round.cause))}});
    }
    for (const Storm& storm : process.rounds().storms()) {
      add("storms", {{"collections", storm.collections},
                     {"first", position(storm.first)},
                     {"last", position(storm.last)},
                     {"first_count", storm.first_count},
                     {"last_count", storm.last_count},
                     {"rounds", rounds_totals_json(storm.rounds)}});
    }
    for (const Returning& type : findings_.leaks.returning) {
      if (type.process == &process)
        add("returning", {{"type", type.type}, {"peers", type.objects}, {"survivals", type.survivals}});
    }
  }

  // Adds what every command says.
  std::string finish(Json json, Layout layout = Layout::kIndented) const {
    json["complete"] = findings_.is_complete();
    json["missing"] = list_of(findings_.missing, [&](const Missing& missing) {
      Json item = {{"kind", lack_id(missing.lack)},
                   {"message", missing.message},
                   {"remedy", missing.remedy},
                   {"commands", missing.commands}};
      item.update(in(missing.process));
      return item;
    });
    return json.dump(layout == Layout::kIndented ? 2 : -1, ' ', false, Json::error_handler_t::replace) + '\n';
  }

 private:
  const Findings& findings_;
  const Names& names_;
};

}  // namespace

std::string summary_json(const Findings& findings, Layout layout) {
  const Writer writer(findings);
  Json json;
  json["diagnoses"] = list_of(findings.diagnoses, [](const Diagnosis& each) {
    return Json{
        {"kind", each.kind}, {"title", each.title}, {"details", each.details}, {"next", or_null(each.next)}};
  });
  json.update(totals_json(findings.totals));
  json["faults"] = writer.faults();
  json["processes"] =
      list_of(findings.processes, [&](const Process* process) { return writer.process(*process); });
  return writer.finish(std::move(json), layout);
}

std::string leaks_json(const Findings& findings) {
  const Writer writer(findings);
  const Leaks& leaks = findings.leaks;
  return writer.finish({{"groups", writer.groups(leaks.groups)},
                        {"churn", writer.groups(leaks.churn)},
                        {"class_references", writer.groups(leaks.classes)},
                        {"steady", writer.groups(leaks.steady)}});
}

std::string rounds_json(const Findings& findings) {
  const Writer writer(findings);
  Json json = rounds_totals_json(findings.totals.rounds);
  for (const char* list : {"processes", "storms", "returning", "rounds"}) json[list] = Json::array();
  for (const Process* process : findings.processes) writer.add_rounds(*process, json);
  return writer.finish(std::move(json));
}

std::string check_json(const Findings& findings, const Check& verdict) {
  constexpr std::string_view kResults[] = {"clean", "failed", "cannot_tell"};
  const Writer writer(findings);
  return writer.finish({{"result", kResults[static_cast<std::size_t>(verdict.result)]},
                        {"faults", writer.faults()},
                        {"growth", verdict.growth},
                        {"max_growth", verdict.max_growth ? Json(*verdict.max_growth) : Json()},
                        {"over_budget", verdict.is_over_budget()}});
}

std::string trace_json(const Findings& findings, const Matches& matches) {
  const Writer writer(findings);
  const auto told = [&](const Life& life) {
    return writer.story(tell(findings.ledger, findings.stacks, life));
  };
  return writer.finish({{"objects", list_of(matches.lives, told)},
                        {"left_out", matches.left_out},
                        {"faults", writer.faults()}});
}

std::string crash_traces_json(const Findings& findings) {
  const Writer writer(findings);
  Json objects = Json::array();
  for (std::size_t fault = 0; fault < findings.incidents.size(); ++fault) {
    for (const Story& story : findings.incidents[fault].stories)
      objects.emplace_back(writer.story(story))["fault"] = fault;
  }
  return writer.finish({{"objects", objects}, {"left_out", 0}, {"faults", writer.faults()}});
}

}  // namespace heapbridge::analyzer
