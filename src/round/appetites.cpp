#include "round/appetites.h"

#include <algorithm>

namespace heapbridge::round {

std::int64_t Appetites::note(Callee callee, std::int64_t growth, bool java_collected) {
  if (callee == kNoCallee) return 0;
  auto* appetite = std::ranges::find(known_, callee, &Appetite::callee);
  if (growth >= large_) {
    if (appetite == known_.end()) {
      appetite = std::ranges::min_element(known_, {}, &Appetite::bytes);
      *appetite = {};
    }
    *appetite = {.callee = callee, .bytes = std::max(growth, appetite->bytes / 2)};
    return growth;
  }
  if (appetite == known_.end()) return 0;
  if (java_collected) return appetite->bytes;  // The collection may have hidden it.
  appetite->bytes -= appetite->bytes / 32;
  if (appetite->bytes < large_) *appetite = {};
  return 0;
}

std::int64_t Appetites::of(Callee callee) const {
  const auto* appetite = std::ranges::find(known_, callee, &Appetite::callee);
  return appetite == known_.end() ? 0 : appetite->bytes;
}

std::uint64_t Appetites::filter() const {
  std::uint64_t bits = 0;
  for (const Appetite& appetite : known_) {
    if (appetite.callee != kNoCallee) bits |= filter_bit(appetite.callee);
  }
  return bits;
}

}  // namespace heapbridge::round
