// A life in words: its episodes, how it ended, and what that has to do with a crash.
#pragma once

#include <string>
#include <vector>

#include "analyzer/findings/lives.h"
#include "analyzer/findings/stack_reader.h"

namespace heapbridge::analyzer {

// What a step amounts to, once its stack is taken into account.
enum class Deed {
  kCreated,
  kCopied,
  kNamed,
  kWeakened,
  kSurvived,
  kSwappedOut,
  kCollected,
  kDisposed,
  kFinalized,
  kReleased,
  kDeleted,
  kDeletedAgain,
  kLost
};

struct Episode {
  Deed deed;
  Step step;
  StepId id;
  std::string text;
  StackId stack = 0;
  Frame site;
};

struct Story {
  const Process* process;
  std::string type;
  std::string java_type;
  std::optional<std::uint32_t> hash;
  std::vector<Episode> episodes;
  std::vector<std::uint64_t> live_handles;
  std::string_view fate;  // "alive", "disposed", "collected", "deleted" or "unknown".
  std::string outcome;
};

Story tell(const Ledger& ledger, const StackReader& stacks, const Life& life);
std::string_view deed_id(Deed deed);

// Why a failure happened, from the stories of the objects that it names. Empty if they do not say.
std::vector<std::string> explain(const Ledger& ledger, const Process& process, const Failure& failure,
                                 const std::vector<Story>& stories);

}  // namespace heapbridge::analyzer
