// What went wrong in a process: the crashes that its log reports, and the misuse that its events show.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/ledger/journal.h"

namespace heapbridge::analyzer {

enum class FailureKind { kOverflow, kUseAfterDelete, kDoubleDelete, kObjectDisposed, kActivationFailed };

struct DumpRow {
  std::string type;
  std::int64_t references = 0;
  std::int64_t objects = 0;
};

struct Failure {
  FailureKind kind = FailureKind::kOverflow;
  Position position;
  StepId step = 0;  // The first that came after it.
  Table table = Table::kGlobal;
  std::uint64_t handle = 0;
  std::optional<std::uint32_t> hash;
  std::string type;
  StackId stack = 0;
  std::int64_t limit = 0;
  std::vector<DumpRow> dump;
  // For misuse that only the events show: the delete that came first. Lost lines may explain it away.
  std::optional<StepId> earlier_delete;
};

class Failures {
 public:
  static constexpr std::size_t kMaxKept = 1000;

  // Returns whether the frames that follow are the last failure's.
  bool read(const Entry& entry, StepId step, const Names& names);
  // Returns false if it repeats an earlier one, or there are too many.
  bool add(Failure failure);

  std::vector<Failure>& all() { return all_; }
  const std::vector<Failure>& all() const { return all_; }

 private:
  void add_row(const Record& row);

  std::vector<Failure> all_;
  std::size_t inferred_ = 0;
  std::optional<std::size_t> dumping_;
  // An ObjectDisposedException with no hash, which is ours only if the type on its next line is a peer's.
  std::optional<Failure> unnamed_;
  bool awaits_name_ = false;
};

}  // namespace heapbridge::analyzer
