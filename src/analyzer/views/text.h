// Each command's answer, for people.
#pragma once

#include <span>
#include <string>

#include "analyzer/findings/check.h"
#include "analyzer/views/page.h"

namespace heapbridge::analyzer {

struct Detail {
  std::size_t rows = 10;  // 0 for all.
  bool stacks = false;

  template <typename Item>
  std::span<const Item> top(const std::vector<Item>& items) const {
    return std::span(items).first(rows == 0 ? items.size() : std::min(rows, items.size()));
  }
};

void write_summary(Page& page, const Findings& findings);
void write_leaks(Page& page, const Findings& findings, Detail detail);
void write_rounds(Page& page, const Findings& findings, Detail detail);
void write_check(Page& page, const Findings& findings, const Check& verdict);
void write_trace(Page& page, const Findings& findings, const std::string& id, const Matches& matches,
                 Detail detail);
void write_crash_traces(Page& page, const Findings& findings, Detail detail);
void write_dashboard(Page& page, const Findings& findings);
std::string status_line(const Findings& findings);
// For flamegraph.pl, speedscope and the like: each stack from its root, then the type, then the count.
std::string folded_stacks(const Findings& findings);

// Parts of the above.
void write_diagnosis(Page& page, const Diagnosis& diagnosis);
void write_missing(Page& page, const Findings& findings, bool (*matters)(Lack));
void write_stack(Page& page, const Findings& findings, StackId stack, std::size_t indent);
std::vector<Page::Row> group_rows(const Findings& findings, std::span<const Group> groups);
std::vector<Page::Row> round_rows(const Findings& findings, std::span<const Round* const> rounds);
std::vector<const Round*> longest_rounds(const RoundBook& book, std::size_t limit);
std::string rounds_text(const RoundTotals& rounds);
std::string holders_text(const Group& group);

}  // namespace heapbridge::analyzer
