#include "analyzer/ledger/journal.h"

namespace heapbridge::analyzer {
namespace {

std::uint64_t key(std::uint32_t process, Table table, std::uint64_t handle) {
  return handle ^ ((std::uint64_t{process} * 4 + static_cast<std::uint64_t>(table)) * 0x9e3779b97f4a7c15);
}

}  // namespace

void Journal::make_room() {
  if (ring_.size() < kCapacity) {
    ring_.resize(std::max(kBlock, ring_.size() * 2));
    return;
  }
  if (history_ == History::kWhole) {
    if (!older_) older_ = File::temporary();
    older_->write({reinterpret_cast<const char*>(&ring_[first_ % kCapacity]), kBlock * sizeof(Step)});
  }
  first_ += kBlock;
}

std::optional<StepId> Journal::last_delete(std::uint32_t process, Table table, std::uint64_t handle) {
  if (deletes_.size() > 2 * kCapacity)
    boost::unordered::erase_if(deletes_, [&](const auto& each) { return each.second < first_; });
  for (indexed_ = std::max(indexed_, first_); indexed_ < size_; ++indexed_) {
    const Step& step = ring_[indexed_ % kCapacity];
    if (step.deletes()) deletes_[key(step.process, step.table, step.handle)] = indexed_;
  }
  const auto found = deletes_.find(key(process, table, handle));
  return found != deletes_.end() && found->second >= first_ ? std::optional(found->second) : std::nullopt;
}

void Journal::scan(const std::function<void(StepId, std::span<const Step>)>& visit) const {
  StepId id = 0;
  if (older_) {
    std::vector<Step> block(kBlock);
    for (; id < first_; id += kBlock) {
      older_->read_at(id * sizeof(Step), {reinterpret_cast<char*>(block.data()), kBlock * sizeof(Step)});
      visit(id, block);
    }
  }
  for (id = std::max(id, first_); id < size_; id += kBlock)
    visit(id, std::span(ring_).subspan(id % kCapacity, std::min<std::size_t>(kBlock, size_ - id)));
}

}  // namespace heapbridge::analyzer
