// GC spew: what each round was given, what it decided, and how long it took. Printed only if it is on.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "refs/records.h"

namespace heapbridge::refs {

// In this order, before the round changes any reference: the totals, each group followed by its objects,
// and then the edges between groups.
void spew_graph(std::size_t groups, std::size_t edges) noexcept;
void spew_group(std::size_t group, std::size_t objects) noexcept;
void spew_object(const void* address, std::uint64_t handle, const Identity& identity) noexcept;
// For a host that sees only the Java half of a peer.
void spew_java_object(std::uint64_t handle, std::string_view java_type) noexcept;
void spew_edge(std::size_t edge, std::size_t source, std::size_t target) noexcept;

// Just before the weak reference is deleted.
void spew_collected(Reference weak, const Identity& identity) noexcept;
void spew_collected(Reference weak) noexcept;
void spew_summary(std::size_t tested, std::size_t survivors) noexcept;

struct RoundReport {
  std::int64_t number = 0;
  std::chrono::system_clock::time_point started{};
  std::string_view kind = "exact";  // Or "deferred".
  std::string_view cause{};         // One word.
  std::size_t peers = 0;
  std::chrono::nanoseconds total{};
  std::chrono::nanoseconds walk{};
  std::chrono::nanoseconds reduce{};
  std::chrono::nanoseconds mirror{};  // Writing it, reading verdicts and clearing.
  std::chrono::nanoseconds java_gc{};
};

// A round's last line.
void spew_round(const RoundReport& report) noexcept;

}  // namespace heapbridge::refs
