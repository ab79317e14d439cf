
#include "analyzer/findings/words.h"
#include "analyzer/views/text.h"

namespace heapbridge::analyzer {
namespace {

void write_rhythm(Page& page, const RoundBook& book) {
  const RoundTotals totals = book.totals();
  const Rhythm rhythm = rhythm_of(book);
  std::vector<Page::Row> rows;
  if (rhythm.median_interval != kNoTime)
    rows.push_back({"How often", compose("typically every {}", duration_text(rhythm.median_interval))});
  if (rhythm.median_duration != kNoTime)
    rows.push_back({"How long", compose("typically {}, at most {}", duration_text(rhythm.median_duration),
                                        duration_text(totals.longest))});
  rows.push_back({"How large", compose("typically {}, at most {}", counted(rhythm.median_peers, "peer"),
                                       grouped(totals.largest))});
  if (totals.judged > 0)
    rows.push_back(
        {"Freed", compose("{} of {} tested", grouped(totals.freed), counted(totals.judged, "peer"))});
  page.table(rows, "ll", 2, Ink::kPlain);
}

void write_returning(Page& page, const Findings& findings, const Process& process, Detail detail) {
  std::vector<Page::Row> rows{{"peers", "survivals", "type"}};
  for (const Returning& type : findings.leaks.returning) {
    if (type.process == &process && (detail.rows == 0 || rows.size() <= detail.rows))
      rows.push_back({grouped(type.objects), grouped(type.survivals), type.type});
  }
  if (rows.size() == 1) return;
  page.heading("Types that keep coming back, because only Java holds them");
  page.table(rows, "rrl", 2);
}

void write_process(Page& page, const Findings& findings, const Process& process, Detail detail) {
  const RoundBook& book = process.rounds();
  if (book.count() > 0) {
    page.heading(compose("Bridge rounds{}: {}",
                         findings.processes.size() > 1 ? compose(" in {}", findings.label(process)) : "",
                         rounds_text(book.totals())));
    write_rhythm(page, book);
  }
  const std::vector<Storm> storms = book.storms();
  for (const Storm& storm : detail.top(storms)) {
    page.gap();
    page.prose(compose("GC storm at the threshold{}, from {}",
                       book.threshold() ? compose(" of {}", grouped(book.threshold().value_or(0))) : "",
                       place(findings.ledger, storm.first)),
               0, Ink::kYellow);
    page.prose(storm_text(storm), 2);
  }
  write_returning(page, findings, process, detail);
  if (book.count() == 0) return;
  const std::vector<const Round*> rounds = longest_rounds(book, detail.rows);
  page.heading(rounds.size() == book.count() ? "Each round"
               : detail.rows == 0 ? compose("The last {} rounds", grouped(std::uint64_t{rounds.size()}))
                                  : compose("The {} {} rounds; --top 0 prints them all", rounds.size(),
                                            book.totals().timed > 0 ? "longest" : "largest"));
  page.table(round_rows(findings, rounds), "rrrrrll", 2);
}

}  // namespace

std::string rounds_text(const RoundTotals& rounds) {
  if (rounds.rounds == 0) return "none";
  std::string text = grouped(rounds.rounds);
  if (rounds.timed > 0) text += compose(", taking {} in all", duration_text(rounds.duration));
  if (rounds.judged > 0)
    text += compose(", which freed {} of the peers they tested", percent(rounds.freed, rounds.judged));
  return text;
}

std::vector<const Round*> longest_rounds(const RoundBook& book, std::size_t limit) {
  std::vector<const Round*> rounds;
  for (const Round& round : book.latest()) rounds.push_back(&round);
  if (limit == 0 || rounds.size() <= limit) return rounds;
  std::ranges::stable_sort(rounds, std::greater(),
                           [](const Round* round) { return std::pair(round->duration(), round->peers()); });
  rounds.resize(limit);
  std::ranges::sort(rounds, {}, &Round::number);
  return rounds;
}

std::vector<Page::Row> round_rows(const Findings& findings, std::span<const Round* const> rounds) {
  const Names& names = findings.ledger.names();
  std::vector<Page::Row> rows{{"round", "time", "peers", "freed", "survived", "starts at", ""}};
  for (const Round* round : rounds) {
    const std::optional<std::uint32_t> freed = round->freed();
    const std::string cause = round->kind != 0
                                  ? compose("{}, {}", names.text(round->kind), names.text(round->cause))
                              : round->storm != 0 ? "threshold"
                                                  : "";
    if (!cause.empty()) rows[0].back() = "cause";
    rows.push_back({grouped(round->number),
                    round->duration() == kNoTime ? "-" : duration_text(round->duration()),
                    grouped(round->peers()), freed ? grouped(*freed) : "-",
                    freed ? percent(round->peers() - std::min(*freed, round->peers()), round->peers()) : "-",
                    place(findings.ledger, round->start), cause});
  }
  return rows;
}

void write_rounds(Page& page, const Findings& findings, Detail detail) {
  for (const Process* process : findings.processes) write_process(page, findings, *process, detail);
  if (page.text().empty()) page.line("There is no bridge round in this log.", 0, Ink::kBold);
  write_missing(page, findings, [](Lack lack) {
    return lack == Lack::kNoEvents || lack == Lack::kLostLines || lack == Lack::kNoRounds ||
           lack == Lack::kNoRoundTimes;
  });
}

}  // namespace heapbridge::analyzer
