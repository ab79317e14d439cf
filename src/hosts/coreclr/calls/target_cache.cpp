#include "hosts/coreclr/calls/target_cache.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace heapbridge::coreclr {

size_t TargetCache::bucket_of(const CallShape& shape) noexcept {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  std::uint64_t hash = std::hash<std::u16string_view>{}(shape.name);
  for (const std::int32_t type : shape.types) hash = (hash + static_cast<std::uint32_t>(type)) * kGoldenRatio;
  return hash >> (64 - kBucketBits);
}

const Target* TargetCache::find(const CallShape& shape) const noexcept {
  const Entry* entry = buckets_[bucket_of(shape)].load(std::memory_order_acquire);
  for (; entry != nullptr; entry = entry->next) {
    if (entry->operation == shape.operation && std::ranges::equal(entry->types, shape.types) &&
        entry->name == shape.name) {
      return &entry->target;
    }
  }
  return nullptr;
}

const Target& TargetCache::add(const CallShape& shape, Target target) {
  std::atomic<const Entry*>& bucket = buckets_[bucket_of(shape)];
  auto* entry = new Entry{.next = bucket.load(),
                          .operation = shape.operation,
                          .name = std::u16string(shape.name),
                          .types = {shape.types.begin(), shape.types.end()},
                          .target = std::move(target)};
  while (!bucket.compare_exchange_weak(entry->next, entry)) {
  }
  return entry->target;
}

}  // namespace heapbridge::coreclr
