#include "hosts/coreclr/address_map.h"

#include <algorithm>
#include <utility>

namespace heapbridge::coreclr {

AddressMap::Bucket& AddressMap::add_region(std::uintptr_t number) {
  if (4 * regions_used_ > mask_) {
    const std::vector<Bucket> old = std::exchange(buckets_, std::vector<Bucket>(2 * buckets_.size()));
    mask_ = buckets_.size() - 1;
    for (const Bucket& bucket : old) {
      if (bucket.region != nullptr) buckets_[position_of(bucket.number)] = bucket;
    }
  }
  if (regions_used_ == regions_.size()) regions_.push_back(std::make_unique_for_overwrite<Region>());
  Region* region = regions_[regions_used_++].get();
  region->fill(nullptr);
  return buckets_[position_of(number)] = {.number = number, .region = region};
}

AddressMap::Page* AddressMap::add_page() {
  constexpr std::size_t kPagesPerBlock = std::tuple_size_v<PageBlock>;
  if (pages_used_ == blocks_.size() * kPagesPerBlock) {
    blocks_.push_back(std::make_unique_for_overwrite<PageBlock>());
  }
  Page* page = &(*blocks_[pages_used_ / kPagesPerBlock])[pages_used_ % kPagesPerBlock];
  ++pages_used_;
  page->fill(kAbsent);
  return page;
}

void AddressMap::clear() {
  constexpr std::size_t kAlwaysKept = 32;
  if (regions_used_ == 0) return;
  std::ranges::fill(buckets_, Bucket{});
  regions_.resize(std::min(regions_.size(), 4 * regions_used_ + kAlwaysKept));
  blocks_.resize(std::min(blocks_.size(), 4 * pages_used_ / std::tuple_size_v<PageBlock> + kAlwaysKept));
  regions_used_ = 0;
  pages_used_ = 0;
}

}  // namespace heapbridge::coreclr
