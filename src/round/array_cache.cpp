#include "round/array_cache.h"

#include <algorithm>
#include <string_view>

namespace heapbridge::round {

std::size_t ArrayCache::Hash::operator()(std::span<const Handle> elements) const noexcept {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(elements.data()), elements.size_bytes()});
}

bool ArrayCache::Equal::operator()(std::span<const Handle> a, std::span<const Handle> b) const noexcept {
  return std::ranges::equal(a, b);
}

Handle ArrayCache::find(std::span<const Handle> elements) const {
  const auto found = arrays_.find(elements);
  return found == arrays_.end() ? kNoHandle : found->second;
}

void ArrayCache::insert(std::span<const Handle> elements, Handle array) {
  arrays_.emplace(contents_.try_emplace(array, elements.begin(), elements.end()).first->second, array);
}

void ArrayCache::erase(Handle array) noexcept {
  const auto found = contents_.find(array);
  if (found == contents_.end()) return;
  arrays_.erase(found->second);
  contents_.erase(found);
}

void ArrayCache::clear() noexcept {
  arrays_.clear();
  contents_.clear();
}

}  // namespace heapbridge::round
