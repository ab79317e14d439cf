#include "round/control_blocks/reporter.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "refs/log.h"

namespace heapbridge::round {

void Reporter::report(std::string_view cause) noexcept {
  const std::size_t hash = std::hash<std::string_view>()(cause);
  const std::scoped_lock lock(mutex_);
  auto* seen = std::ranges::find(recent_, hash, &Recent::hash);
  if (seen == recent_.end()) {
    seen = &recent_[oldest_++ % recent_.size()];
    *seen = {.hash = hash, .times = 0};
  }
  const std::uint64_t times = ++seen->times;
  if ((times & (times - 1)) != 0) return;

  std::array<char, 512> line{};  // The cause may be that there is no memory.
  const auto written = fmt::format_to_n(
      line.data(), line.size(),
      fmt::runtime(times == 1 ? "{0}; the bridge keeps alive whatever is in doubt"
                              : "{0}; the bridge keeps alive whatever is in doubt ({1} times)"),
      cause, times);
  refs::warn({line.data(), std::min(written.size, line.size())});
}

}  // namespace heapbridge::round
