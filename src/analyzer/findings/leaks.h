// Live references, grouped by type and by the user's line that made them, likeliest leak first.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/findings/stack_reader.h"
#include "analyzer/ledger/ledger.h"

namespace heapbridge::analyzer {

enum class Holder : std::uint8_t { kDotnet, kJava, kNobody, kUnknown };

inline constexpr std::string_view kUnknownType = "(unknown type)";

struct Group {
  static constexpr std::size_t kHistory = 24;

  const Process* process = nullptr;
  std::string type;
  std::string java_type;
  Frame site;
  Holder held_by = Holder::kUnknown;  // Most of those whose holder is known, unless they are few.
  std::array<std::uint64_t, 4> holders{};
  std::uint64_t count = 0;
  std::uint64_t weak = 0;
  std::uint64_t peers = 0;
  std::uint64_t freed = 0;
  std::uint64_t overdue = 0;  // Those that the group's own turnover does not explain.
  std::int64_t growth = 0;    // Since --from, or since the log began.
  bool is_growing = false;
  bool outgrew_a_collection = false;  // Some were made after .NET first collected.
  Position first;
  Position last;
  std::uint64_t example = 0;                                  // A handle of the oldest.
  std::vector<std::pair<StackId, std::uint64_t>> stacks;      // With their counts, commonest first.
  std::vector<std::pair<StackId, std::uint64_t>> new_stacks;  // Of those made since --from.
  std::array<std::uint64_t, kHistory> history{};  // How many of them had been made, as the log went on.
};

// A type that rounds hand to Java again and again.
struct Returning {
  const Process* process = nullptr;
  std::string type;
  std::uint64_t objects = 0;
  std::uint64_t survivals = 0;
};

struct Leaks {
  std::vector<Group> groups;
  std::vector<Group> churn;
  std::vector<Group> classes;
  std::vector<Group> steady;  // With --from: those that did not grow.
  std::vector<Returning> returning;
};

Leaks find_leaks(const Ledger& ledger, const StackReader& stacks);

std::uint64_t total_count(const std::vector<Group>& groups);
// Whether a group is large enough, or surely lost, to be called a likely leak.
bool is_suspect(const Group& group);
std::string_view holder_id(Holder holder);     // "dotnet"
std::string_view holder_words(Holder holder);  // "held from .NET"
std::string advice(const Group& group);

}  // namespace heapbridge::analyzer
