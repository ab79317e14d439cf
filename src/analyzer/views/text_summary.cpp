// The views of a whole log: summary, check and watch.

#include "analyzer/findings/words.h"
#include "analyzer/views/text.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxProcesses = 12;

std::string live_text(const std::array<std::uint64_t, 2>& counts) {
  return compose("{} global and {} weak", grouped(counts[0]), grouped(counts[1]));
}

std::string span_text(const Census& census) {
  if (census.first.time == kNoTime || census.last.time < census.first.time) return {};
  return compose("{} for {}", format_time(census.first.time),
                 duration_text(census.last.time - census.first.time));
}

void write_figures(Page& page, const Findings& findings) {
  const Totals& totals = findings.totals;
  std::vector<Page::Row> rows;
  if (totals.events > 0) {
    rows.push_back({"Live", live_text(totals.live) + " references"});
    rows.push_back({"Peak", live_text(totals.peak)});
    rows.push_back({"Events", compose("{} global created, {} deleted; {} weak created, {} deleted",
                                      grouped(totals.created[0]), grouped(totals.deleted[0]),
                                      grouped(totals.created[1]), grouped(totals.deleted[1]))});
  }
  if (totals.created[2] + totals.deleted[2] > 0)
    rows.push_back({"Locals", compose("{} created, {} deleted", grouped(totals.created[2]),
                                      grouped(totals.deleted[2]))});
  if (totals.events + totals.rounds.rounds > 0) rows.push_back({"Rounds", rounds_text(totals.rounds)});
  if (findings.processes.size() == 1) {
    const Process& process = *findings.processes[0];
    if (totals.events > 0 && !findings.is_complete()) {
      rows[0][1] += compose(", of {} by the runtime's own count", grouped(process.printed_live()));
      rows[1][1] +=
          compose("; {} global by the runtime's own count", grouped(process.audit(Table::kGlobal).peak()));
    }
    if (process.census().pid != 0) rows.push_back({"Process", findings.label(process)});
    if (const std::string span = span_text(process.census()); !span.empty()) rows.push_back({"Time", span});
  }
  page.gap();
  page.table(rows, "ll", 0, Ink::kPlain);
}

void write_processes(Page& page, const Findings& findings) {
  if (findings.processes.size() < 2) return;
  page.heading(compose("{} processes or runs", findings.processes.size()));
  std::vector<Page::Row> rows{{"", "events", "live", "peak", "rounds", "starts at"}};
  for (const Process* process :
       std::span(findings.processes).last(std::min(findings.processes.size(), kMaxProcesses))) {
    Totals own;
    own.add(*process);
    rows.push_back({findings.label(*process), grouped(own.events), grouped(own.live[0] + own.live[1]),
                    grouped(own.peak[0]), grouped(own.rounds.rounds),
                    place(findings.ledger, process->census().first)});
  }
  page.table(rows, "lrrrrl", 2);
}

void write_top_groups(Page& page, const Findings& findings, std::size_t rows) {
  if (findings.leaks.groups.empty()) return;
  page.heading("Live references, likeliest cause first");
  page.table(group_rows(findings, Detail{.rows = rows}.top(findings.leaks.groups)), "rrllll", 2);
}

std::string sparkline(const Timeline& timeline) {
  constexpr std::string_view kBars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const auto& points = timeline.points();
  std::int64_t top = 1;
  for (const Timeline::Point& point : points) top = std::max(top, point.total());
  std::string line;
  const std::size_t width = std::min<std::size_t>(points.size(), 60);
  for (std::size_t i = 1; i <= width; ++i)
    line += kBars[std::max<std::int64_t>(points[i * points.size() / width - 1].total(), 0) * 7 / top];
  return line;
}

}  // namespace

void write_diagnosis(Page& page, const Diagnosis& diagnosis) {
  constexpr Ink kInks[] = {Ink::kRed, Ink::kYellow, Ink::kBold, Ink::kGreen};
  page.gap();
  page.prose(diagnosis.title, 0, kInks[static_cast<std::size_t>(diagnosis.severity)]);
  for (const std::string& detail : diagnosis.details) page.prose(detail, 2);
}

void write_missing(Page& page, const Findings& findings, bool (*matters)(Lack)) {
  bool has_heading = false;
  // Of several runs with one lack, the last is the one that the user is looking at.
  for (const Missing& missing : findings.missing) {
    const bool is_repeated = std::any_of(&missing + 1, findings.missing.data() + findings.missing.size(),
                                         [&](const Missing& later) { return later.lack == missing.lack; });
    if (!matters(missing.lack) || is_repeated) continue;
    if (!std::exchange(has_heading, true)) page.heading("Missing from this log");
    const bool needs_label = missing.process && findings.processes.size() > 1;
    page.prose(compose("{}{} {}", needs_label ? compose("In {}: ", findings.label(*missing.process)) : "",
                       missing.message, missing.remedy),
               2);
    for (const std::string& command : missing.commands) page.line(command, 6, Ink::kCyan);
  }
}

void write_summary(Page& page, const Findings& findings) {
  for (const Diagnosis& diagnosis : findings.diagnoses) write_diagnosis(page, diagnosis);
  write_figures(page, findings);
  write_processes(page, findings);
  if (findings.leaks.groups.size() > 1) write_top_groups(page, findings, 3);
  write_missing(page, findings, [](Lack lack) { return lack != Lack::kNoRoundTimes; });

  std::vector<std::string> next;
  for (const Diagnosis& diagnosis : findings.diagnoses) {
    if (!diagnosis.next.empty() && std::ranges::find(next, diagnosis.next) == next.end())
      next.push_back(diagnosis.next);
  }
  if (findings.totals.events > 0) next.push_back(command_line(findings.ledger, "report", "-o report.html"));
  if (!next.empty()) page.heading("Next");
  for (const std::string& command : next) page.line(command, 2, Ink::kCyan);
}

void write_check(Page& page, const Findings& findings, const Check& verdict) {
  for (const Incident& incident : findings.incidents) {
    page.prose(
        compose("FAILED at {}. {}", place(findings.ledger, incident.failure->position), incident.title), 0,
        Ink::kRed);
    for (const std::string& line : incident.explanation) page.prose(line, 2);
  }
  const std::string growth = !verdict.max_growth
                                 ? ""
                                 : compose("Live references grew by {}, and the budget is {}.",
                                           grouped(verdict.growth), grouped(*verdict.max_growth));
  if (verdict.is_over_budget()) {
    page.prose(compose("FAILED. {}", growth), 0, Ink::kRed);
    if (const Group* most = verdict.fastest_growing) {
      page.prose(
          compose("{} {}, {}{}{}", signed_number(most->growth), most->type, holder_words(most->held_by),
                  most->site.empty() ? "" : ", created by ", most->site.text()),
          2);
    }
  }
  if (verdict.result == Check::Result::kClean) {
    page.prose(compose("OK: {}, with no double delete, use after delete or overflow.",
                       counted(findings.totals.events, "event")),
               0, Ink::kGreen);
    if (verdict.max_growth) page.prose(growth, 2);
  } else if (verdict.result == Check::Result::kCannotTell) {
    page.prose("CANNOT TELL: the log shows no fault, but it is incomplete.", 0, Ink::kYellow);
    write_missing(page, findings, [](Lack lack) { return lack <= Lack::kLostLines; });
  }
}

std::string status_line(const Findings& findings) {
  const Time time = findings.processes.empty() ? kNoTime : findings.processes.back()->census().last.time;
  return compose("{}{}{} live, {}, {}", time == kNoTime ? "" : format_time_of_day(time),
                 time == kNoTime ? "" : "  ", live_text(findings.totals.live),
                 counted(findings.totals.rounds.rounds, "round"),
                 counted(findings.incidents.size(), "fault"));
}

void write_dashboard(Page& page, const Findings& findings) {
  if (findings.totals.events == 0 && findings.incidents.empty()) {
    page.line("Waiting for reference events.", 0, Ink::kBold);
    write_missing(page, findings, [](Lack) { return true; });
    return;
  }
  page.line(status_line(findings), 0, Ink::kBold);
  const Process& latest = **std::ranges::max_element(findings.processes, {}, [](const Process* process) {
    return std::pair(process->census().events > 0, process->census().last.line);
  });
  page.line(compose("{}  {}", sparkline(latest.timeline()), findings.label(latest)), 0, Ink::kCyan);
  write_diagnosis(page, findings.diagnoses[0]);
  write_top_groups(page, findings, 8);
}

}  // namespace heapbridge::analyzer
