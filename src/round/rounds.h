// Runs a host's rounds. The host collector's pause takes snapshots and queues decisions; the mirror's thread
// carries them out in order. The pause waits for that thread only for an exact round, or if it is far behind:
// until a decision is carried out, the mirror and pins from before it stand, and they err towards life.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <list>
#include <mutex>
#include <string_view>

#include "round/census.h"
#include "round/decision.h"
#include "round/mirror_editor.h"
#include "round/slot_round.h"
#include "round/standing_mirror.h"

namespace heapbridge::round {

enum class RoundKind : std::uint8_t { kDeferred, kExact };

// The host memory that rounds hold on to, for pacing.
struct Retention {
  std::int64_t undecided = 0;        // A Java collection could free it.
  std::int64_t weakly_held = 0;      // Only an exact round could.
  std::int64_t proven = 0;           // Survived the last full collection, if that was exact.
  std::int64_t freed = 0;            // Dead, and waits for the host's collector.
  std::int64_t ever_freed = 0;       // The running total of that.
  std::int64_t undecided_peers = 0;  // An upper bound, which each harvest makes exact.
  std::int64_t full_collections = 0;
  std::int64_t exact_collections = 0;
};

class Rounds {
 public:
  // The mirror's thread, as the pause sees it.
  class Executor {
   public:
    virtual void wake() noexcept = 0;
    // Returns once a catch_up() that began after this call has finished.
    virtual void drain() noexcept = 0;

   protected:
    ~Executor() = default;
  };

  Rounds(SlotTable& slots, Statistics& statistics, Executor& executor);

  // ---- In the host collector's pause, in this order ----

  // Marks what must outlive this collection. An exact round needs a collection that ends every standing one.
  void decide(HostHeap& heap, int generation, RoundKind kind, std::string_view cause = {}) noexcept;
  // The peer's host object did not survive, not even for a finalizer.
  void note_gone(SlotIndex index) noexcept;
  void end_collection() noexcept;

  // ---- On the mirror's thread ----

  // Carries out the queued decisions and releases the peers that are gone.
  void catch_up(JavaHeap& java) noexcept;
  void harvest(JavaHeap& java) noexcept;
  [[nodiscard]] std::size_t harvest_size() const { return standing_.size(); }

  // ---- On any thread ----

  [[nodiscard]] Retention retention() const;
  // Count the host collections that left work for the mirror's thread, and those it has caught up with.
  [[nodiscard]] std::uint64_t ended_collections() const { return ended_collections_.load(); }
  [[nodiscard]] std::uint64_t settled_collections() const { return settled_collections_.load(); }
  [[nodiscard]] bool is_behind() const { return ended_collections() != settled_collections(); }
  // Rises whenever a peer is gone, freed, or left for Java to decide.
  [[nodiscard]] std::int64_t progress() const;

 private:
  void try_to_decide(HostHeap& heap, int generation, RoundKind kind, std::string_view cause);
  void account(const Decision& decision);
  void carry_out(JavaHeap& java, Decision& decision, SlotIndex& gone) noexcept;
  void settle(JavaHeap& java, Decision& decision) noexcept;
  void release(JavaHeap& java, SlotIndex& gone) noexcept;
  void publish() noexcept;

  SlotTable& slots_;
  Statistics& statistics_;
  Executor& executor_;

  // The pause's.
  Census census_;
  std::list<Decision> current_;
  SlotIndex first_gone_ = kNoSlot;
  SlotIndex last_gone_ = kNoSlot;
  std::array<std::int64_t, kOldestGeneration> weakly_held_{};  // By the generation that will see it again.
  bool has_news_ = false;

  // The mirror's thread's.
  MirrorEditor editor_;
  MirrorPlanner planner_;
  SlotRound exact_;
  StandingMirror standing_;

  // Lists, since moving a decision between them cannot fail.
  mutable std::mutex mutex_;
  std::list<Decision> queue_;
  std::list<Decision> spare_;
  SlotIndex queued_gone_ = kNoSlot;
  Retention retention_;
  std::atomic<std::uint64_t> ended_collections_{0};
  std::atomic<std::uint64_t> settled_collections_{0};
  std::atomic<std::int64_t> gone_peers_{0};
  std::atomic<std::int64_t> unrooted_peers_{0};
};

}  // namespace heapbridge::round
