
#include <map>

#include "analyzer/findings/words.h"
#include "analyzer/views/text.h"

namespace heapbridge::analyzer {
namespace {

std::string window_text(const Ledger& ledger) {
  const Archive& archive = ledger.archive();
  if (!archive.from)
    return compose("Live references at {}", archive.to ? archive.to->text : "the end of the log");
  return compose("What grew from {} to {}", archive.from->text,
                 archive.to ? archive.to->text : "the end of the log");
}

void write_group(Page& page, const Findings& findings, const Group& group, std::size_t rank, Detail detail) {
  const Ledger& ledger = findings.ledger;
  std::string title = compose("{}. {} {}", rank, grouped(group.count), group.type);
  if (ledger.archive().from) title += compose(" ({})", signed_number(group.growth));
  title += compose(", {}", holder_words(group.held_by));
  if (findings.processes.size() > 1) title += compose(", in {}", findings.label(*group.process));
  page.gap();
  page.line(title, 0, Ink::kBold);
  if (!group.site.empty()) page.line(compose("created by {}", group.site.text()), 3, Ink::kCyan);
  page.prose(compose("{}: made from {} to {}, and {} freed. Example: {}",
                     group.is_growing ? "still growing" : "no longer growing", place(ledger, group.first),
                     place(ledger, group.last), group.freed == 0 ? "none" : grouped(group.freed),
                     hex(group.example)),
             3, Ink::kDim);
  if (group.holders[static_cast<std::size_t>(group.held_by)] != group.count)
    page.prose(holders_text(group), 3, Ink::kDim);
  if (!detail.stacks || group.stacks[0].first == 0) return;
  if (group.stacks.size() > 1)
    page.line(compose("the commonest of {} stacks, which made {}:", group.stacks.size(),
                      grouped(group.stacks[0].second)),
              3, Ink::kDim);
  write_stack(page, findings, group.stacks[0].first, 5);
}

void write_set_apart(Page& page, const Leaks& leaks) {
  if (leaks.classes.empty() && leaks.churn.empty() && leaks.steady.empty()) return;
  page.heading("Set apart");
  if (!leaks.classes.empty())
    page.prose(
        compose("Class references and statics, held for good: {}.", grouped(total_count(leaks.classes))), 2);
  if (!leaks.churn.empty()) {
    std::uint64_t freed = 0;
    for (const Group& group : leaks.churn) freed += group.freed;
    page.prose(compose("Short-lived churn: {} made and freed, and {} live. The busiest type is {}.",
                       grouped(freed), grouped(total_count(leaks.churn)), leaks.churn[0].type),
               2);
  }
  if (!leaks.steady.empty())
    page.prose(compose("In groups that did not grow: {}.", grouped(total_count(leaks.steady))), 2);
}

}  // namespace

std::string holders_text(const Group& group) {
  std::string text;
  for (const Holder holder : {Holder::kDotnet, Holder::kJava, Holder::kNobody, Holder::kUnknown}) {
    const std::uint64_t count = group.holders[static_cast<std::size_t>(holder)];
    const std::string_view words =
        holder == Holder::kUnknown ? "not yet through a round" : holder_words(holder);
    if (count > 0) text += compose("{}{} {}", text.empty() ? "" : ", ", grouped(count), words);
  }
  return text;
}

void write_stack(Page& page, const Findings& findings, StackId stack, std::size_t indent) {
  for (const TextId id : findings.ledger.names().stack(stack)) {
    const std::string& frame = findings.ledger.names().text(id);
    page.line(compose("at {}", frame), indent, findings.stacks.is_users(frame) ? Ink::kPlain : Ink::kDim);
  }
}

std::vector<Page::Row> group_rows(const Findings& findings, std::span<const Group> groups) {
  const bool several = findings.processes.size() > 1;
  const bool has_sites = std::ranges::any_of(groups, [](const Group& group) { return !group.site.empty(); });
  std::vector<Page::Row> rows{
      {"live", "freed", "type", "holder", has_sites ? "created by" : "", several ? "in" : ""}};
  for (const Group& group : groups) {
    constexpr std::string_view kHolders[] = {".NET", "Java", "nobody", "unknown"};
    rows.push_back({grouped(group.count), grouped(group.freed), group.type,
                    std::string(kHolders[static_cast<std::size_t>(group.held_by)]), group.site.brief(),
                    several ? findings.label(*group.process) : ""});
  }
  return rows;
}

void write_leaks(Page& page, const Findings& findings, Detail detail) {
  const std::vector<Group>& groups = findings.leaks.groups;
  if (groups.empty()) {
    page.prose(!findings.is_complete()          ? "Cannot tell what is growing: the log is incomplete."
               : findings.ledger.archive().from ? "Nothing grew between those moments."
                                                : "Nothing is piling up in this log.",
               0, Ink::kBold);
  } else {
    page.prose(compose("{}: {} in {}, likeliest cause first.", window_text(findings.ledger),
                       grouped(total_count(groups)), counted(groups.size(), "group")));
  }
  std::vector<std::string> advised;
  std::size_t rank = 0;
  for (const Group& group : detail.top(groups)) {
    write_group(page, findings, group, ++rank, detail);
    if (const std::string text = advice(group);
        is_suspect(group) && std::ranges::find(advised, text) == advised.end())
      page.prose(advised.emplace_back(text), 3);
  }
  if (rank < groups.size()) {
    page.gap();
    page.line(compose("{} more; --top 0 prints them all.", grouped(std::uint64_t{groups.size() - rank})), 0,
              Ink::kDim);
  }
  write_set_apart(page, findings.leaks);
  write_missing(page, findings, [](Lack lack) { return lack <= Lack::kNoRounds; });
  if (groups.empty()) return;
  page.heading("Next");
  if (!detail.stacks && groups[0].stacks[0].first != 0)
    page.line(command_line(findings.ledger, "leaks", "--stacks"), 2, Ink::kCyan);
  page.line(command_line(findings.ledger, "trace", hex(groups[0].example)), 2, Ink::kCyan);
}

std::string folded_stacks(const Findings& findings) {
  const Names& names = findings.ledger.names();
  const auto field = [](std::string text) {
    std::ranges::replace(text, ';', ',');
    return text;
  };
  std::map<std::string, std::uint64_t> lines;
  for (const Group& group : findings.leaks.groups) {
    for (const auto& [stack, count] : findings.ledger.archive().from ? group.new_stacks : group.stacks) {
      std::string line;
      for (auto frame = names.stack(stack).rbegin(); frame != names.stack(stack).rend(); ++frame)
        line.append(field(Frame::parse(names.text(*frame)).brief())).push_back(';');
      lines[line + field(group.type)] += count;
    }
  }
  std::string text;
  for (const auto& [line, count] : lines) text += compose("{} {}\n", line, count);
  return text;
}

}  // namespace heapbridge::analyzer
