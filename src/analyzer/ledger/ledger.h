// All that a log says, process by process. Memory follows the live references and the distinct stacks.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analyzer/ledger/process.h"

namespace heapbridge::analyzer {

struct Scope {
  std::optional<std::uint32_t> pid;
  std::optional<Moment> from;
  std::optional<Moment> to;
  History history = History::kRecent;
};

class Ledger {
 public:
  Ledger(const Scope& scope, std::vector<std::string> input_names);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  // Applies the whole stream. Throws InputError if the log has no such pid or moment as the scope names.
  void read(EntryStream& entries);

  const std::deque<Process>& processes() const { return processes_; }
  const Archive& archive() const { return archive_; }
  const Names& names() const { return archive_.names; }
  const std::vector<std::string>& input_names() const { return input_names_; }
  std::optional<std::uint32_t> pid() const { return pid_; }

 private:
  Process* process_for(const Entry& entry);
  void check_scope() const;

  std::optional<std::uint32_t> pid_;
  std::vector<std::string> input_names_;
  Archive archive_;
  std::deque<Process> processes_;
  boost::unordered_flat_map<RunId, Process*> by_run_;
  std::set<std::uint32_t> other_pids_;
};

}  // namespace heapbridge::analyzer
