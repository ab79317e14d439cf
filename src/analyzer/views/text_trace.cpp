
#include "analyzer/findings/words.h"
#include "analyzer/views/text.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxStories = 20;
constexpr std::size_t kSwapsAtEachEnd = 40;

std::string title_of(const Findings& findings, const Story& story) {
  std::string title = story.type.empty() ? "An object of unknown type" : story.type;
  if (!story.java_type.empty() && story.java_type != story.type) title += compose(" ({})", story.java_type);
  if (story.hash) title += compose(", hash {} ({})", hex(*story.hash), *story.hash);
  if (findings.processes.size() > 1) title += compose(", in {}", findings.label(*story.process));
  return title;
}

void write_story(Page& page, const Findings& findings, const Story& story, Detail detail) {
  page.heading(title_of(findings, story));
  page.prose(story.outcome, 2);
  page.gap();
  std::size_t width = 0;
  for (const Episode& episode : story.episodes)
    width = std::max(width, place(findings.ledger, episode.step.position()).size());

  std::uint64_t skipped = 0;
  for (std::size_t i = 0; i < story.episodes.size(); ++i) {
    const Episode& episode = story.episodes[i];
    if (!detail.stacks && episode.step.by_bridge() && i >= kSwapsAtEachEnd &&
        i + kSwapsAtEachEnd < story.episodes.size()) {
      ++skipped;
      continue;
    }
    if (skipped > 0)
      page.line(
          compose("... {}; --stacks prints them all", counted(std::exchange(skipped, 0), "more swap step")),
          width + 4, Ink::kDim);
    const std::string& thread = findings.ledger.names().text(episode.step.thread);
    const bool shows_thread = !thread.empty() && episode.deed != Deed::kReleased;
    page.line(compose("{:{}}  {}{}{}", place(findings.ledger, episode.step.position()), width, episode.text,
                      shows_thread ? ", on thread " : "", shows_thread ? thread : ""),
              2, episode.deed == Deed::kSwappedOut ? Ink::kDim : Ink::kPlain);
    if (detail.stacks) {
      write_stack(page, findings, episode.stack, width + 6);
    } else if (!episode.site.empty()) {
      page.line(compose("at {}", episode.site.text()), width + 6, Ink::kCyan);
    }
  }
}

bool matters_to_trace(Lack lack) {
  return lack <= Lack::kNoTypes || lack == Lack::kNoLocals;
}

}  // namespace

void write_trace(Page& page, const Findings& findings, const std::string& id, const Matches& matches,
                 Detail detail) {
  const std::size_t shown =
      detail.stacks ? matches.lives.size() : std::min(matches.lives.size(), kMaxStories);
  const std::uint64_t total = matches.lives.size() + matches.left_out;
  if (total == 0) page.prose(compose("No object in this log has the handle or hash {}.", id), 0, Ink::kBold);
  if (total > 1) {
    page.prose(compose("{} different objects have had {}: handles are reused, and hashes can collide.{}",
                       grouped(total), id, shown < total ? compose(" These are the last {}.", shown) : ""));
  }
  for (const Life& life : std::span(matches.lives).last(shown))
    write_story(page, findings, tell(findings.ledger, findings.stacks, life), detail);
  write_missing(page, findings, matters_to_trace);
}

void write_crash_traces(Page& page, const Findings& findings, Detail detail) {
  for (const Incident& incident : findings.incidents) {
    if (incident.failure->kind == FailureKind::kOverflow) continue;
    write_diagnosis(page, {{}, Severity::kFault, incident.title, incident.explanation, {}});
    for (const Story& story : incident.stories) write_story(page, findings, story, detail);
  }
  if (page.text().empty()) {
    page.prose("No crash in this log names an object. Give a handle or a hash to trace:", 0, Ink::kBold);
    const std::vector<Group>& groups = findings.leaks.groups;
    page.line(command_line(findings.ledger, "trace", groups.empty() ? "ID" : hex(groups[0].example)), 2,
              Ink::kCyan);
  }
  write_missing(page, findings, matters_to_trace);
}

}  // namespace heapbridge::analyzer
