#include "round/reference_limit.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "jvm/objects.h"
#include "refs/callers.h"
#include "refs/text.h"

namespace heapbridge::round {

ReferenceLimit::ReferenceLimit(SlotStore& store, std::int64_t most, std::function<void()> collect)
    : store_(store), limit_(most), collect_(std::move(collect)), next_warning_(limit_.threshold()) {
  refs::log_text(fmt::format("GREF GC Threshold: {}", limit_.threshold()));
}

void ReferenceLimit::before_new_peer(JNIEnv* env) noexcept {
  const std::int64_t before = refs::counters.read().total();
  if (!limit_.claim_collection(before)) return;
  refs::write_or_drop(
      [&] { refs::log_text(fmt::format("{} outstanding GREFs. Performing a full GC!", before)); });
  collect_();
  const std::int64_t after = refs::counters.read().total();
  if (after < limit_.threshold() / 2) next_warning_ = limit_.threshold();
  if (after >= next_warning_) {
    next_warning_ = 2 * after;
    refs::write_or_drop([&] { name_top_types(env, after); });
  }
  limit_.after_collection(before, after);
}

void ReferenceLimit::name_top_types(JNIEnv* env, std::int64_t count) {
  constexpr std::size_t kTypesNamed = 5;
  const refs::BridgeScope scope;
  std::unordered_map<std::string, std::int64_t> counts;
  for (SlotIndex index = 0; index < store_.slots().size(); ++index) {
    if (!store_.slots()[index].stamp().is_live_peer()) continue;
    if (const jvm::Local object = store_.root_at(env, index)) {
      ++counts[jvm::type_name(store_.collector().jvmti(), env, object.get())];
    }
  }
  std::vector<std::pair<std::string, std::int64_t>> types(counts.begin(), counts.end());
  std::ranges::sort(types, [](const auto& a, const auto& b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  types.resize(std::min(types.size(), kTypesNamed));

  std::string message =
      fmt::format("{} references are alive after a full collection, and the limit is {}. Most are to", count,
                  limit_.most());
  for (const auto& type : types) {
    fmt::format_to(std::back_inserter(message), "{} {} ({})", &type == types.data() ? "" : ",",
                   refs::Escaped{type.first, refs::Field::kTypeName}, type.second);
  }
  refs::warn(message);
}

}  // namespace heapbridge::round
