#include "round/control_blocks/reporter.h"

#include <algorithm>
#include <cstdio>
#include <functional>

#include "refs/log.h"

namespace heapbridge::round {

void Reporter::report(std::string_view cause) noexcept {
  if (const std::scoped_lock lock(mutex_); is_in_round_) {
    const std::size_t hash = std::hash<std::string_view>()(cause);
    auto* const end = printed_.data() + printed_count_;
    if (printed_count_ == printed_.size() || std::find(printed_.data(), end, hash) != end) return;
    printed_[printed_count_++] = hash;
  }
  std::array<char, 512> line{};  // The cause may be that there is no memory.
  (void)std::snprintf(line.data(), line.size(), "%.*s; the bridge keeps alive whatever is in doubt",
                      static_cast<int>(cause.size()), cause.data());
  refs::warn(line.data());
}

}  // namespace heapbridge::round
