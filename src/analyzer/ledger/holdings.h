// A process's live references. A holding is one reference as its creator sees it: it lasts through all the
// handles that the bridge swaps it for.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

#include "analyzer/ledger/journal.h"

namespace heapbridge::analyzer {

using HoldingId = std::uint32_t;  // From 1. Reused.

struct Holding {
  StepId step = 0;         // Its first.
  std::uint64_t born = 0;  // By the clock of Census::made.
  std::uint64_t handle = 0;
  Position position;
  ObjectId object = 0;
  ObjectId family = 0;  // Set if it has, or had, fellow holdings of what seems to be the same Java object.
  StackId stack = 0;
  TypeId type = 0;
  std::uint32_t hash = 0;
  std::uint32_t instance = 0;
  std::uint32_t weakened_in = 0;  // A round's number, while it waits for a verdict.
  std::uint32_t survived_in = 0;
  std::array<std::uint32_t, 2> handles{};  // How many are live, by Table.
  bool has_hash : 1 = false;
  bool has_instance : 1 = false;
  bool is_peer : 1 = false;
  bool shares_hash : 1 = false;   // With another holding, so its hash does not identify it.
  bool is_inherited : 1 = false;  // Made before the log began.
  bool is_disposing : 1 = false;
  bool is_abandoned : 1 = false;  // Its peer is known to have let go of it.

  bool is_live() const { return handles[0] + handles[1] > 0; }
  std::uint32_t& handles_in(Table table) { return handles[static_cast<std::size_t>(table)]; }
};

// What became of the holdings of one type that one stack made.
struct Tally {
  std::uint64_t ended = 0;
  std::uint64_t collected = 0;            // Of those.
  std::uint64_t lifetimes = 0;            // Their sum.
  std::uint64_t ended_from_baseline = 0;  // Live at --from, and ended after.
  std::uint64_t survivals = 0;
  std::uint64_t survivors = 0;

  void operator+=(const Tally& other) {
    ended += other.ended;
    collected += other.collected;
    lifetimes += other.lifetimes;
    ended_from_baseline += other.ended_from_baseline;
    survivals += other.survivals;
    survivors += other.survivors;
  }
};

using Origin = std::pair<StackId, TypeId>;

class Holdings {
 public:
  Holding& operator[](HoldingId id) { return all_[id]; }
  const std::vector<Holding>& all() const { return all_; }  // Skip those that are not live.
  std::size_t count(Table table) const { return by_handle_[static_cast<std::size_t>(table)].size(); }

  HoldingId find(Table table, std::uint64_t handle) const {
    const auto& handles = by_handle_[static_cast<std::size_t>(table)];
    const auto found = handles.find(handle);
    return found == handles.end() ? 0 : found->second;
  }
  HoldingId find_by_hash(std::uint32_t hash) const;

  HoldingId add();
  // Returns the holding that had the handle until now, if any did.
  HoldingId attach(HoldingId id, Table table, std::uint64_t handle);
  HoldingId detach(Table table, std::uint64_t handle);
  void remove(HoldingId id);

  // Returns the other live holding with this hash, if there is one.
  HoldingId set_hash(HoldingId id, std::uint32_t hash);
  // Notes that two holdings refer to one Java object.
  enum class Kinship { kCertain, kLikely };
  void relate(HoldingId added, HoldingId existing, Kinship kinship = Kinship::kCertain);
  // Notes that .NET no longer reaches this holding's peer.
  void note_peer_gone(const Holding& holding);
  bool outlived_peer(const Holding& holding) const;

  Tally& tally(const Holding& holding) { return tallies_[{holding.stack, holding.type}]; }
  const boost::unordered_flat_map<Origin, Tally>& tallies() const { return tallies_; }

 private:
  struct Family {
    std::uint32_t members = 0;
    bool peer_is_gone = false;
  };

  void leave_family(Holding& holding);

  std::vector<Holding> all_{1};
  std::vector<HoldingId> free_;
  std::array<boost::unordered_flat_map<std::uint64_t, HoldingId>, 2> by_handle_;
  boost::unordered_flat_map<std::uint32_t, HoldingId> by_hash_;
  boost::unordered_flat_map<ObjectId, Family> families_;
  boost::unordered_flat_map<Origin, Tally> tallies_;
};

}  // namespace heapbridge::analyzer
