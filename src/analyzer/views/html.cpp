#include "analyzer/views/html.h"

#include <boost/algorithm/string/join.hpp>

#include "analyzer/findings/words.h"
#include "analyzer/views/text.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::string_view kStyle =
#include "report.css.inc"
    ;

constexpr Detail kGroups{.rows = 100};
constexpr Detail kStacks{.rows = 3};
constexpr Detail kRows{.rows = 15};
constexpr std::size_t kMaxProcesses = 12;

class Report {
 public:
  explicit Report(const Findings& findings) : findings_(findings), ledger_(findings.ledger) {}

  std::string write() {
    const std::string inputs = boost::algorithm::join(ledger_.input_names(), ", ");
    html_ =
        R"(<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">)"
        R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)";
    add("<title>heapbridge: {}</title>", inputs);
    html_.append("<style>").append(kStyle).append("</style></head><body>");
    add("<header><b>heapbridge</b> {}</header>", inputs);
    write_diagnoses();
    write_figures();
    const auto processes =
        std::span(findings_.processes).last(std::min(findings_.processes.size(), kMaxProcesses));
    for (const Process* process : processes) write_references(*process);
    write_groups();
    write_incidents();
    for (const Process* process : processes) write_rounds(*process);
    write_set_apart();
    write_missing();
    return html_ + "</body></html>\n";
  }

 private:
  // The one way that text gets into the page: every argument is escaped.
  template <typename... Texts>
  void add(std::string_view markup, const Texts&... texts) {
    html_ += compose(fmt::runtime(markup), escaped(texts)...);
  }

  std::string which(const Process& process) const {
    return findings_.processes.size() > 1 ? findings_.label(process) : "";
  }

  void write_table(const std::vector<Page::Row>& rows, std::string_view alignment) {
    add(R"(<div class="scroll"><table>)");
    for (const Page::Row& row : rows) {
      const char* cell = &row == rows.data() ? "th" : "td";
      add("<tr>");
      for (std::size_t column = 0; column < row.size(); ++column)
        add(R"(<{0} class="{1}">{2}</{0}>)", cell, alignment.substr(column, 1), row[column]);
      add("</tr>");
    }
    add("</table></div>");
  }

  void write_stack(StackId stack) {
    if (stack == 0) return;
    add("<pre>");
    for (const TextId id : ledger_.names().stack(stack)) {
      const std::string& frame = ledger_.names().text(id);
      add(findings_.stacks.is_users(frame) ? "<b>at {}</b>\n" : "<span class=\"dim\">at {}</span>\n", frame);
    }
    add("</pre>");
  }

  void write_diagnoses() {
    constexpr std::string_view kClasses[] = {"fault", "warning", "unknown", "fine"};
    for (const Diagnosis& diagnosis : findings_.diagnoses) {
      add(R"(<section class="card verdict {0}"><{1}>{2}</{1}>)",
          kClasses[static_cast<std::size_t>(diagnosis.severity)],
          &diagnosis == findings_.diagnoses.data() ? "h1" : "h3", diagnosis.title);
      for (const std::string& detail : diagnosis.details) add("<p>{}</p>", detail);
      if (&diagnosis == findings_.diagnoses.data() && !findings_.is_complete())
        add(R"(<p><a href="#missing">This log is incomplete.</a></p>)");
      add("</section>");
    }
  }

  void write_figures() {
    const Totals& totals = findings_.totals;
    if (totals.events == 0) return;
    const auto figure = [&](const std::string& value, std::string_view name) {
      add(R"(<div class="card"><b>{}</b><small>{}</small></div>)", value, name);
    };
    add(R"(<div class="figures">)");
    figure(grouped(totals.live[0] + totals.live[1]), "live references");
    figure(grouped(totals.peak[0]), "global at the peak");
    figure(grouped(totals.events), "events");
    figure(grouped(totals.rounds.rounds), "bridge rounds");
    if (totals.rounds.timed > 0) figure(duration_text(totals.rounds.duration), "in rounds");
    add("</div>");
  }

  void write_references(const Process& process) {
    if (process.timeline().points().empty()) return;
    add(R"(<h2>References over time<span>{}</span></h2><div class="card"><div class="legend"><span class="total">■ global and weak</span>)",
        which(process));
    if (process.rounds().count() > 0) add(R"(<span class="java">■ round</span>)");
    if (!findings_.incidents.empty()) add(R"(<span class="fault">■ fault</span>)");
    html_.append("</div>").append(references_chart(findings_, process)).append("</div>");
  }

  void write_groups() {
    const std::vector<Group>& groups = findings_.leaks.groups;
    if (groups.empty()) return;
    add(R"(<h2>Live references<span>{}likeliest leak first; open a group for its stacks</span></h2><div class="card groups">)",
        groups.size() > kGroups.rows ? compose("{} of {} groups, ", kGroups.rows, groups.size()) : "");
    for (const Group& group : kGroups.top(groups)) {
      add(R"(<details{}><summary><b>{}</b><span>{} <small>{} {}</small><code>{}</code></span><span class="holder {}">{}</span>)",
          &group == groups.data() ? " open" : "", grouped(group.count), group.type,
          ledger_.archive().from ? signed_number(group.growth) : "", which(*group.process),
          group.site.brief(), holder_id(group.held_by), holder_words(group.held_by));
      html_ += history_chart(group);
      add(R"(</summary><div><p class="dim">{}; {} freed. Made from {} to {}.</p>)", holders_text(group),
          grouped(group.freed), place(ledger_, group.first), place(ledger_, group.last));
      for (const auto& [stack, count] : kStacks.top(group.stacks)) {
        if (group.stacks.size() > 1) add(R"(<p class="dim">{} from this stack:</p>)", grouped(count));
        write_stack(stack);
      }
      if (is_suspect(group)) add("<p>{}</p>", advice(group));
      add("<p><code>{}</code></p></div></details>", command_line(ledger_, "trace", hex(group.example)));
    }
    add("</div>");
  }

  void write_incidents() {
    if (!findings_.incidents.empty()) add("<h2>Faults</h2>");
    for (const Incident& incident : kRows.top(findings_.incidents)) {
      add(R"(<div class="card"><h3>{}</h3><p class="dim">At {}</p>)", incident.title,
          place(ledger_, incident.failure->position));
      std::vector<DumpRow> dump = incident.failure->dump;
      std::ranges::stable_sort(dump, std::greater(), &DumpRow::references);
      std::vector<Page::Row> rows{{"references", "objects", "type in the table's dump"}};
      for (const DumpRow& row : kRows.top(dump))
        rows.push_back({grouped(row.references), grouped(row.objects), row.type});
      if (!dump.empty()) write_table(rows, "rrl");
      for (const Story& story : kStacks.top(incident.stories)) {
        rows = {{story.type, "", ""}};
        for (const Episode& episode : story.episodes) {
          if (!episode.step.by_bridge() || &episode + 12 > &story.episodes.back())
            rows.push_back({place(ledger_, episode.step.position()), episode.text, episode.site.brief()});
        }
        write_table(rows, "lll");
      }
      write_stack(incident.failure->stack);
      add("</div>");
    }
  }

  void write_rounds(const Process& process) {
    const RoundBook& book = process.rounds();
    if (book.count() == 0 && book.storms().empty()) return;
    add(R"(<h2>Bridge rounds<span>{} {}</span></h2><div class="card">)", rounds_text(book.totals()),
        which(process));
    const std::vector<Storm> storms = book.storms();
    for (const Storm& storm : kRows.top(storms))
      add(R"(<p class="fault">Storm at the threshold: {}</p>)", storm_text(storm));
    if (book.count() > 0) {
      html_ += rounds_chart(findings_, process);
      std::vector<Page::Row> rows{{"peers", "survivals", "type that keeps coming back"}};
      for (const Returning& type : findings_.leaks.returning) {
        if (type.process == &process && rows.size() <= kRows.rows)
          rows.push_back({grouped(type.objects), grouped(type.survivals), type.type});
      }
      if (rows.size() > 1) write_table(rows, "rrl");
      add("<details><summary>{}</summary>",
          book.count() > kGroups.rows ? "The longest rounds" : "Each round");
      write_table(round_rows(findings_, longest_rounds(book, kGroups.rows)), "rrrrrll");
      add("</details>");
    }
    add("</div>");
  }

  void write_set_apart() {
    const Leaks& leaks = findings_.leaks;
    if (leaks.classes.size() + leaks.churn.size() + leaks.steady.size() == 0) return;
    add(R"(<h2>Set apart</h2><div class="card">)");
    for (const auto& [name, groups] : {std::pair("Class references and statics", &leaks.classes),
                                       std::pair("Short-lived churn", &leaks.churn),
                                       std::pair("Groups that did not grow", &leaks.steady)}) {
      if (groups->empty()) continue;
      add("<details><summary>{}: {} live</summary>", name, grouped(total_count(*groups)));
      write_table(group_rows(findings_, kRows.top(*groups)), "rrllll");
      add("</details>");
    }
    add("</div>");
  }

  void write_missing() {
    if (!findings_.missing.empty()) add(R"(<h2 id="missing">Missing from this log</h2>)");
    for (const Missing& missing : kRows.top(findings_.missing)) {
      add(R"(<div class="card"><p>{} {} <small>{}</small></p><pre>{}</pre></div>)", missing.message,
          missing.remedy, missing.process ? which(*missing.process) : "",
          boost::algorithm::join(missing.commands, "\n"));
    }
  }

  const Findings& findings_;
  const Ledger& ledger_;
  std::string html_;
};

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    const std::size_t special = std::string_view("&<>\"'").find(c);
    safe += special == kNowhere ? std::string_view(&c, 1) : kEntities[special];
  }
  return safe;
}

std::string html_report(const Findings& findings) {
  return Report(findings).write();
}

}  // namespace heapbridge::analyzer
