// Every step in every object's life, in order. The latest are in memory; older ones are forgotten, or for
// tracing, moved to a temporary file. So one pass serves, though an object's hash or crash comes long after
// its first steps.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "analyzer/input/file.h"
#include "analyzer/ledger/names.h"
#include "analyzer/parse/entry.h"

namespace heapbridge::analyzer {

using ObjectId = std::uint32_t;  // One Java object, whatever its handles. From 1.
using StepId = std::uint64_t;    // From 0. It also serves as the clock of a log.

enum class Action : std::uint8_t {
  kCreated,
  kCopied,  // Another reference to the same Java object.
  kNamed,
  kWeakened,
  kSurvived,
  kDisposing,
  kFinalized,

  // These delete the step's handle.
  kSwappedOut,
  kCollected,
  kDisposed,
  kDeleted,
  kDeletedAgain,
  kLost,  // Its delete is missing from the log.
};

struct Step {
  std::uint64_t handle;
  Time time;
  std::uint32_t line;
  ObjectId object;  // 0 where only the hash identifies it.
  union {
    StackId stack;
    std::uint32_t round;  // If by_bridge().
  };
  std::uint32_t hash;
  TypeId type;
  TextId thread;
  std::uint32_t process;
  std::uint8_t input;
  Action action;
  Table table;
  bool has_hash;

  Position position() const { return {line, input, time}; }
  bool deletes() const { return action >= Action::kSwappedOut; }
  bool by_bridge() const {
    return action == Action::kWeakened || action == Action::kSurvived || action == Action::kSwappedOut ||
           action == Action::kCollected;
  }
};

enum class History { kRecent, kWhole };

class Journal {
 public:
  explicit Journal(History history) : history_(history) {}

  Step& append() {
    if (size_ - first_ == ring_.size()) make_room();
    return ring_[size_++ % kCapacity];
  }
  Step* find(StepId id) { return id >= first_ && id < size_ ? &ring_[id % kCapacity] : nullptr; }
  const Step* find(StepId id) const { return const_cast<Journal*>(this)->find(id); }
  StepId size() const { return size_; }
  bool has_dropped_steps() const { return first_ > 0; }  // From memory.
  bool is_whole() const { return first_ == 0 || history_ == History::kWhole; }

  // The latest step in memory that deleted a handle.
  std::optional<StepId> last_delete(std::uint32_t process, Table table, std::uint64_t handle);

  // Gives all the steps that remain, some at a time, with the id of the first.
  void scan(const std::function<void(StepId, std::span<const Step>)>& visit) const;

 private:
  static constexpr std::size_t kCapacity = 1 << 17;
  static constexpr std::size_t kBlock = 1 << 12;

  void make_room();

  History history_;
  std::vector<Step> ring_;
  StepId first_ = 0;
  StepId size_ = 0;
  mutable std::optional<File> older_;
  // Brought up to date only when asked, which a sound log never does.
  boost::unordered_flat_map<std::uint64_t, StepId> deletes_;
  StepId indexed_ = 0;
};

}  // namespace heapbridge::analyzer
