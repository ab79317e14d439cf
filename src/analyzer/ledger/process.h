// Replays one run of one process.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/ledger/count_audit.h"
#include "analyzer/ledger/failures.h"
#include "analyzer/ledger/holdings.h"
#include "analyzer/ledger/moment.h"
#include "analyzer/ledger/round_book.h"
#include "analyzer/ledger/timeline.h"

namespace heapbridge::analyzer {

// What all the processes of a log share.
struct Archive {
  Names names;
  Journal journal;
  std::optional<Moment> from;
  std::optional<Moment> to;
  ObjectId objects = 0;
  Time start = kNoTime;
};

// The plain facts of a process.
struct Census {
  // Where --from fell.
  struct Baseline {
    std::uint64_t made;
    std::int64_t printed_live;
    Position position;
  };

  // How far back a round looked: when the oldest earlier survivor that it took in was made.
  struct Reach {
    std::uint32_t round;
    std::uint64_t oldest;
  };

  std::uint32_t pid = 0;
  bool is_heapbridge = false;
  bool through_logcat = false;
  Position first;
  Position last;
  std::array<std::uint64_t, 3> created{};  // By Table.
  std::array<std::uint64_t, 3> deleted{};
  std::uint64_t events = 0;  // Global and weak.
  std::uint64_t swaps = 0;   // The events that the bridge caused.
  // The references that the program itself has made. Ages go by this clock, which needs no times in the log
  // and stands still in a round.
  std::uint64_t made = 0;
  std::uint64_t stacks = 0;
  std::uint64_t named = 0;
  std::uint64_t unmatched_deletes = 0;
  // The first of those whose handle the journal may have forgotten.
  std::optional<std::pair<std::uint64_t, Position>> doubtful_delete;
  std::array<std::uint64_t, 2> peak{};
  std::array<std::int32_t, 2> last_printed{};
  // When .NET is known to have collected: first, and the last three times, latest first.
  std::optional<std::uint64_t> first_collection;
  std::array<std::uint64_t, 3> collections{};
  std::vector<Reach> reaches;          // Of the rounds that looked further back than any since.
  std::uint32_t last_round_freed = 0;  // The last round that Java has collected a member of.
  std::optional<Baseline> baseline;
  bool reached_end = false;  // That of --to.
};

class Process {
 public:
  Process(std::uint32_t index, Archive& archive) : index_(index), archive_(archive) {}

  void apply(const Entry& entry);
  void finish();

  std::uint32_t index() const { return index_; }
  const Census& census() const { return census_; }
  const Holdings& holdings() const { return holdings_; }
  const RoundBook& rounds() const { return rounds_; }
  const std::vector<Failure>& failures() const { return failures_.all(); }
  const Timeline& timeline() const { return timeline_; }
  const CountAudit& audit(Table table) const { return audits_[static_cast<std::size_t>(table)]; }
  std::int64_t printed_live() const { return audits_[0].count() + audits_[1].count(); }
  const boost::unordered_flat_map<std::uint64_t, StepId>& live_locals() const { return locals_; }

 private:
  // A thread's last event, whose frames are still coming.
  struct OpenStack {
    std::string frames;
    bool is_open = false;
    StepId step = 0;
    HoldingId holding = 0;  // If the event made it.
    std::optional<std::size_t> failure;
    bool takes_foreign_frames = false;
  };
  // A +w+ that did not say it was the bridge's. The pseudo-frame after it may.
  struct PossibleSwap {
    StepId step;
    std::uint64_t source;
    std::uint64_t weak;
  };

  bool is_past_end(const Entry& entry);
  void apply_event(const Entry& entry);
  void create(const Entry& entry);
  void weaken(const Position& position, std::uint64_t source, std::uint64_t weak, Step& step);
  void survive(const Entry& entry, HoldingId id);
  void destroy(const Entry& entry);
  void destroy_unknown(const Entry& entry);
  void apply_local(const Entry& entry);
  void confirm_swap();
  void name(const Entry& entry);
  void finalize(const Entry& entry);
  void identify(HoldingId id, const Entry& entry);
  void reconcile(HoldingId id, HoldingId other);

  HoldingId add_holding(const Position& position, StepId step);
  void attach(HoldingId id, Table table, std::uint64_t handle, const Position& position);
  void end(HoldingId id, bool collected);
  Step& add_step(const Entry& entry, Action action, const Holding& holding);
  void suspect(FailureKind kind, const Entry& entry, Table table, std::uint64_t handle, StepId earlier);
  void note_collection(std::uint64_t when);
  void note_reach(std::uint32_t round, std::uint64_t oldest);
  HoldingId find_any(std::uint64_t handle) const;

  OpenStack& stack_of(std::uint32_t tid);
  OpenStack& open_stack(const Entry& entry);
  void add_frames(const Entry& entry, std::string_view frames);
  void close(OpenStack& stack);

  std::uint32_t index_;
  Archive& archive_;
  Census census_;
  Holdings holdings_;
  RoundBook rounds_;
  Failures failures_;
  Timeline timeline_;
  std::array<CountAudit, 2> audits_;
  boost::unordered_flat_map<std::uint64_t, StepId> locals_;
  boost::unordered_flat_map<std::uint32_t, OpenStack> stacks_;
  OpenStack* last_stack_ = nullptr;
  std::uint32_t last_tid_ = 0;
  std::uint64_t noted_for_weakening_ = 0;
  std::optional<PossibleSwap> possible_swap_;
  // The handle, older than the log, that the bridge is about to delete, and its object.
  std::pair<std::uint64_t, ObjectId> inherited_swap_;
  HoldingId presumed_replaced_ = 0;
  std::optional<std::uint32_t> second_wrapper_;  // The hash in the last warning of one.
  std::uint32_t last_round_seen_ = 0;
};

}  // namespace heapbridge::analyzer
