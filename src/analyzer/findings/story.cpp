#include "analyzer/findings/story.h"

#include "analyzer/findings/words.h"

namespace heapbridge::analyzer {
namespace {

constexpr StepId kEnd = ~StepId{0};

// Some versions have no line for a dispose, but the delete's stack tells.
Deed deed_of(const StackReader& stacks, const Step& step) {
  constexpr Deed kDeeds[] = {Deed::kCreated,   Deed::kCopied,   Deed::kNamed,     Deed::kWeakened,
                             Deed::kSurvived,  Deed::kDisposed, Deed::kFinalized, Deed::kSwappedOut,
                             Deed::kCollected, Deed::kDisposed, Deed::kDeleted,   Deed::kDeletedAgain,
                             Deed::kLost};
  static_assert(std::size(kDeeds) == static_cast<std::size_t>(Action::kLost) + 1);
  if (step.action == Action::kDeleted && step.table != Table::kLocal) {
    if (stacks.mentions(step.stack, "Finalize") || stacks.mentions(step.stack, "gc:release_peer"))
      return Deed::kReleased;
    if (stacks.mentions(step.stack, "DisposePeer") || stacks.mentions(step.stack, "Object.Dispose"))
      return Deed::kDisposed;
  }
  return kDeeds[static_cast<std::size_t>(step.action)];
}

std::string describe(Deed deed, const Step& step) {
  const std::string handle = hex(step.handle);
  const std::string_view table = table_name(step.table);
  switch (deed) {
    case Deed::kCreated:
      return compose("created as {} {}", table, handle);
    case Deed::kCopied:
      return compose("another reference to it is made: {} {}", table, handle);
    case Deed::kNamed:
      return compose("known as {}", handle);
    case Deed::kWeakened:
      return compose("round {}: .NET no longer reaches it, so the bridge makes weak {}", step.round, handle);
    case Deed::kSurvived:
      return compose("round {}: it survives, and is now global {}", step.round, handle);
    case Deed::kSwappedOut:
      return compose("the bridge deletes {} {}", table, handle);
    case Deed::kCollected:
      return compose("round {}: collected by Java, and weak {} is deleted", step.round, handle);
    case Deed::kDisposed:
      return step.deletes() ? compose("disposed, which deletes {}", handle) : "disposed";
    case Deed::kFinalized:
      return "finalized";
    case Deed::kReleased:
      return compose("collected by .NET, which deletes {}", handle);
    case Deed::kDeleted:
      return compose("{} {} is deleted", table, handle);
    case Deed::kDeletedAgain:
      return compose("{} {} is deleted again", table, handle);
    default:
      return compose("{} is given to another object, so its delete is missing from the log", handle);
  }
}

const Episode* find_last(const Story& story, StepId before, const auto& predicate) {
  const auto found =
      std::find_if(story.episodes.rbegin(), story.episodes.rend(),
                   [&](const Episode& episode) { return episode.id < before && predicate(episode); });
  return found == story.episodes.rend() ? nullptr : &*found;
}

bool ends_peer(const Episode& episode) {
  return episode.deed == Deed::kDisposed || episode.deed == Deed::kCollected ||
         episode.deed == Deed::kReleased;
}

bool is_plain_delete(const Episode& episode) {
  return episode.deed == Deed::kDeleted;
}

// "at line 12 (10:00:00.000) by Shop.Feed.Bind in Feed.cs:line 42"
std::string where(const Ledger& ledger, const Episode& episode) {
  const std::string by = episode.site.empty() ? "" : compose(" by {}", episode.site.brief());
  return compose("at {}{}", place(ledger, episode.step.position()), by);
}

std::string ending_text(const Ledger& ledger, const Episode& ending) {
  if (ending.deed == Deed::kDisposed) return compose("disposed {}", where(ledger, ending));
  if (ending.deed == Deed::kReleased) return compose("collected by .NET {}", where(ledger, ending));
  if (ending.deed != Deed::kCollected) return compose("deleted {}", where(ledger, ending));
  return compose("collected by Java in round {}, {}", ending.step.round, where(ledger, ending));
}

void conclude(const Ledger& ledger, Story& story) {
  const auto rounds =
      static_cast<std::uint64_t>(std::ranges::count(story.episodes, Deed::kSurvived, &Episode::deed));
  const std::string survived = rounds == 0 ? "" : compose(", having survived {}", counted(rounds, "round"));
  const Episode* ending = find_last(story, kEnd, ends_peer);
  if (!ending && story.live_handles.empty()) ending = find_last(story, kEnd, is_plain_delete);

  if (ending) {
    story.fate = ending->deed == Deed::kDisposed  ? "disposed"
                 : ending->deed == Deed::kDeleted ? "deleted"
                                                  : "collected";
    story.outcome = compose("It was {}{}.", ending_text(ledger, *ending), survived);
    if (!story.live_handles.empty())
      story.outcome += compose(" Its Java object still has the reference {} at the end of the log.",
                               hex(story.live_handles[0]));
  } else if (!story.live_handles.empty()) {
    story.fate = "alive";
    story.outcome = compose("It is still alive at the end of the log, as {}{}.",
                            hex(story.live_handles.back()), survived);
  } else {
    story.fate = "unknown";
    story.outcome = "The log does not show how its reference ended.";
  }
}

std::vector<std::string> explain_handle(const Ledger& ledger, const Failure& failure, const Story& story,
                                        StepId before) {
  const auto has_handle = [&](const Episode& episode) { return episode.step.handle == failure.handle; };
  const Episode* deleted = find_last(story, before, [&](const Episode& each) {
    return has_handle(each) && each.step.deletes() && each.deed != Deed::kDeletedAgain;
  });
  if (!deleted) return {};
  const Episode* made = find_last(
      story, deleted->id, [&](const Episode& each) { return has_handle(each) && !each.step.deletes(); });

  std::vector<std::string> lines;
  const std::string subject = hex(failure.handle) + (story.type.empty() ? "" : compose(" ({})", story.type));
  std::string later;
  if (made) {
    lines.push_back(compose("{} was created {}.", subject, where(ledger, *made)));
    if (made->step.time != kNoTime && deleted->step.time >= made->step.time)
      later = compose(" {} later", duration_text(deleted->step.time - made->step.time));
  }
  const std::string it = made ? "It" : subject;
  if (deleted->deed != Deed::kSwappedOut) {
    lines.push_back(
        compose("{} was {}{}{}.", it, ending_text(ledger, *deleted), later.empty() ? "" : ",", later));
    return lines;
  }
  lines.push_back(compose("{} was deleted by the bridge{}, {}.", it, later, where(ledger, *deleted)));
  const auto is_swap = [](const Episode& each) {
    return each.deed == Deed::kWeakened || each.deed == Deed::kSurvived;
  };
  if (const Episode* swap = find_last(story, before, is_swap))
    lines.back() += compose(" The object was then known as the {} handle {}.", table_name(swap->step.table),
                            hex(swap->step.handle));
  lines.emplace_back(
      "The code kept a raw handle while nothing kept its peer alive. Read Handle afresh for each call, and "
      "put GC.KeepAlive(peer) after the call.");
  return lines;
}

const char* remedy(const Failure& failure, const Episode& ending) {
  if (ending.deed == Deed::kCollected || ending.deed == Deed::kReleased)
    return "No root in either heap reached it then. Keep it in a field for as long as it is in use. If "
           "something did reach it, the bridge is at fault.";
  if (failure.kind == FailureKind::kActivationFailed)
    return "Java still had the object, and called it afterwards. Do not dispose a peer while Java may still "
           "call it.";
  return "Other code was still using it. All users of one Java object may share one peer, so dispose only "
         "what is yours alone.";
}

}  // namespace

Story tell(const Ledger& ledger, const StackReader& stacks, const Life& life) {
  const Names::Type& type = ledger.names().type(life.type);
  Story story{life.process, type.name(), type.java, life.hash, {}, {}, {}, {}};
  for (std::size_t i = 0; i < life.steps.size(); ++i) {
    const Step& step = life.steps[i];
    const Deed deed = deed_of(stacks, step);
    const StackId stack = step.by_bridge() ? 0 : step.stack;
    if (story.type.empty() && deed == Deed::kCreated) story.type = stacks.constructed_type(stack);
    const Frame site = deed == Deed::kReleased ? Frame{} : stacks.site(stack, story.type);
    story.episodes.push_back({deed, step, life.ids[i], describe(deed, step), stack, site});
    std::erase(story.live_handles, step.handle);
    if (!step.deletes() && step.handle != 0) story.live_handles.push_back(step.handle);
  }
  conclude(ledger, story);
  return story;
}

std::string_view deed_id(Deed deed) {
  constexpr std::string_view kIds[] = {"created",     "copied",        "named",    "weakened",  "survived",
                                       "swapped_out", "collected",     "disposed", "finalized", "released",
                                       "deleted",     "deleted_again", "lost"};
  return kIds[static_cast<std::size_t>(deed)];
}

std::vector<std::string> explain(const Ledger& ledger, const Process& process, const Failure& failure,
                                 const std::vector<Story>& stories) {
  if (stories.empty()) return {};
  // Events from another file are not in order with the crash.
  const auto before = [&](const Story& story) { return story.process == &process ? failure.step : kEnd; };
  if (failure.handle != 0) return explain_handle(ledger, failure, stories.back(), before(stories.back()));

  // Of the objects with this hash, the likeliest is of the right type, and the last to end.
  const Story* culprit = stories.data();
  const Episode* ending = nullptr;
  for (const Story& story : stories) {
    const Episode* end = find_last(story, before(story), ends_peer);
    if (!end) end = find_last(story, before(story), is_plain_delete);
    if (end && (!ending || std::pair(story.type == failure.type, end->id) >
                               std::pair(culprit->type == failure.type, ending->id))) {
      culprit = &story;
      ending = end;
    }
  }
  if (!ending) return {};
  const char* subject =
      failure.hash ? "Its peer"
                   : "The message has no hash, so this is a guess. The last peer of that type to end";
  std::vector<std::string> lines{compose("{} was {}.", subject, ending_text(ledger, *ending))};
  if (culprit->episodes[0].deed == Deed::kCreated)
    lines.push_back(compose("It had been created {}.", where(ledger, culprit->episodes[0])));
  lines.emplace_back(remedy(failure, *ending));
  if (failure.hash && stories.size() > 1)
    lines.push_back(compose("{} objects in the log have this hash.", stories.size()));
  return lines;
}

}  // namespace heapbridge::analyzer
