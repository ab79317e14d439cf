#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "object_set.h"

namespace heapbridge::test {

// Where a search starts, and how far it goes. Objects are numbered, and a peer's two halves share a number.
struct Scenario {
  using Edges = std::vector<std::pair<unsigned, unsigned>>;

  std::string name;
  std::string_view objects;  // H for a holder, W for a wrapper, P for a plain object.
  ObjectSet unborn = 0;      // Made later, by the program.
  ObjectSet host_roots = 0;
  ObjectSet java_roots = 0;
  Edges host_edges = {};
  Edges java_edges = {};
  ObjectSet weak = 0;

  // What the program may do, besides handing peers across and dropping anything.
  Edges new_host_edges = {};
  Edges new_java_edges = {};
  ObjectSet new_weak = 0;
  ObjectSet disposable = 0;
  // How many references it may gain, objects make and peers dispose in all. Nothing else is bounded.
  int moves = 0;

  // Each of these multiplies the states, so each has scenarios of its own.
  bool generations = false;  // Otherwise every object starts old, and every collection is full.
  bool interrupts_all =
      false;                 // Otherwise exact rounds and harvests are checked at each step, but run alone.
  ObjectSet ages_oddly = 0;  // May stay in its generation, or skip one.
  std::size_t backlog = 1;   // How many decisions may wait for the mirror's thread.
  bool java_is_full = false;
  bool rescues_before_loading = false;  // The wrong order for an upcall.
};

const std::vector<Scenario>& scenarios();

struct Action {
  enum Type : std::uint8_t {
    // These count as moves.
    kMake,
    kBeginUpcall,
    kReadWeak,
    kLoad,
    kPassToJava,
    kJavaLoad,
    kLink,
    kJavaLink,
    kMakeWeak,
    kDispose,
    // These do not.
    kFinishUpcall,
    kDropRoot,
    kDropJavaRoot,
    kUnlink,
    kJavaUnlink,
    kCollectHost,
    kCollectHostStaying,
    kCollectHostSkipping,
    kCollectHostExactly,
    kCollectJava,
    kCatchUp,
    kHarvest,
    kStep,
  };

  [[nodiscard]] bool is_move() const { return type <= kDispose; }
  [[nodiscard]] std::string describe() const;

  Type type;
  std::uint8_t first = 0;
  std::uint8_t second = 0;
};

}  // namespace heapbridge::test
