// What the user typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace heapbridge::cli {

inline constexpr int kExitClean = 0;
inline constexpr int kExitFault = 1;
inline constexpr int kExitCannotTell = 2;  // Also for bad usage and unreadable input.

enum class Command { kSummary, kLeaks, kTrace, kRounds, kCheck, kReport, kWatch };

struct Options {
  Command command = Command::kSummary;
  std::vector<std::string> files;  // In UTF-8. "-" is standard input.
  std::optional<std::uint32_t> pid;
  bool json = false;
  std::vector<std::string> libraries;
  std::string from;
  std::string to;
  std::size_t top = 10;
  bool stacks = false;
  bool folded = false;
  std::string id;
  std::optional<std::uint64_t> max_growth;
  std::string output;
  double interval = 1;
};

// The options, or the exit status if the help, the version or a usage error has been printed instead.
std::variant<Options, int> parse_options(std::vector<std::string> arguments);

}  // namespace heapbridge::cli
