#include "analyzer/ledger/failures.h"

#include "analyzer/input/printable.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxDumpTypes = 4096;

}  // namespace

bool Failures::read(const Entry& entry, StepId step, const Names& names) {
  const Record& record = entry.record;
  Failure failure;
  failure.position = entry.position;
  failure.step = step;
  failure.table = record.table;
  failure.handle = record.handle;
  failure.type = printable(record.text);
  if (record.has_hash) failure.hash = record.hash;

  switch (record.kind) {
    case Kind::kOverflow:
      failure.limit = record.count;
      add(failure);
      dumping_.reset();
      for (std::size_t i = 0; i < all_.size(); ++i) {
        if (all_[i].kind == FailureKind::kOverflow && all_[i].dump.empty()) dumping_ = i;
      }
      return false;
    case Kind::kDumpStart:
      if (dumping_ && !all_[*dumping_].dump.empty()) dumping_.reset();  // Another table's.
      return false;
    case Kind::kDumpRow:
      add_row(record);
      return false;
    case Kind::kDeletedReference:
      failure.kind = FailureKind::kUseAfterDelete;
      add(failure);
      return false;
    case Kind::kActivationFailed:
      failure.kind = FailureKind::kActivationFailed;
      add(failure);
      return false;
    case Kind::kObjectDisposed:
      failure.kind = FailureKind::kObjectDisposed;
      unnamed_ = record.has_hash ? std::nullopt : std::optional(failure);
      return awaits_name_ = record.has_hash && add(failure);
    default:  // kObjectName
      if (std::exchange(awaits_name_, false)) {
        all_.back().type = failure.type;
        return true;
      }
      std::optional<Failure> named = std::exchange(unnamed_, std::nullopt);
      if (!named || failure.type.empty() || !names.has_dotnet_type(failure.type)) return false;
      named->type = failure.type;
      return add(*named);
  }
}

bool Failures::add(Failure failure) {
  // Guesses, which may come to nothing, must not crowd out crashes.
  if (failure.earlier_delete ? inferred_ == kMaxKept : all_.size() - inferred_ == kMaxKept) return false;
  for (Failure& earlier : all_) {
    // ART reports one error up to three times, and .NET prints an exception wherever it passes.
    if (failure.earlier_delete || earlier.handle != failure.handle || earlier.hash != failure.hash) continue;
    if (earlier.kind != failure.kind || earlier.table != failure.table || earlier.earlier_delete) continue;
    if (failure.hash || earlier.type == failure.type) return false;
  }
  inferred_ += failure.earlier_delete ? 1U : 0U;
  all_.push_back(std::move(failure));
  return true;
}

// One type may fill several rows.
void Failures::add_row(const Record& row) {
  if (!dumping_) return;
  std::vector<DumpRow>& dump = all_[*dumping_].dump;
  const std::string type = printable(row.text);
  auto same = std::ranges::find(dump, type, &DumpRow::type);
  if (same == dump.end()) {
    if (dump.size() == kMaxDumpTypes) return;
    same = dump.insert(same, {.type = type});
  }
  same->references += row.count;
  same->objects += row.other_count;
}

}  // namespace heapbridge::analyzer
