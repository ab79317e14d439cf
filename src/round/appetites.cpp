#include "round/appetites.h"

#include <algorithm>

namespace heapbridge::round {

std::int64_t Appetites::note(Callee callee, std::int64_t growth, bool java_collected) {
  const std::int64_t meal = callee == kNoCallee ? 0 : measure(callee, growth, java_collected);
  for (Appetite& appetite : known_) appetite.eaten += meal;
  return meal;
}

std::int64_t Appetites::measure(Callee callee, std::int64_t growth, bool java_collected) {
  Appetite* appetite = find(callee);
  if (growth >= large_) {
    if (appetite == nullptr) {
      appetite = &*std::ranges::min_element(known_, {}, &Appetite::bytes);
      *appetite = {.callee = callee};
    }
    appetite->bytes = std::max(growth, appetite->bytes / 2);
    return growth;
  }
  if (appetite == nullptr) return 0;
  if (java_collected) return appetite->bytes;  // The collection may have hidden it.
  appetite->bytes -= appetite->bytes / 32;
  if (appetite->bytes < large_) *appetite = {};
  return 0;
}

Appetites::Appetite* Appetites::find(Callee callee) {
  auto* appetite = std::ranges::find(known_, callee, &Appetite::callee);
  return callee == kNoCallee || appetite == known_.end() ? nullptr : appetite;
}

std::uint64_t Appetites::filter() const {
  std::uint64_t bits = 0;
  for (const Appetite& appetite : known_) {
    if (appetite.callee != kNoCallee) bits |= filter_bit(appetite.callee);
  }
  return bits;
}

}  // namespace heapbridge::round
