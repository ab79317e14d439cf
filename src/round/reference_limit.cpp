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
  const std::int64_t count = refs::counters.read().total();
  if (limit_.claim_collection(count)) {
    refs::write_or_drop(
        [&] { refs::log_text(fmt::format("{} outstanding GREFs. Performing a full GC!", count)); });
    collect(env);
  }
  peers_made_.fetch_add(1, std::memory_order_relaxed);
}

void ReferenceLimit::collect(JNIEnv* env) noexcept {
  const std::int64_t made_before = peers_made_;
  collect_();
  const std::int64_t count = refs::counters.read().total();
  // What other threads made meanwhile has not been shown to be alive.
  const std::int64_t survivors = count - (peers_made_ - made_before);
  limit_.after_collection(survivors);

  if (count < limit_.threshold() / 2) next_warning_ = limit_.threshold();
  if (std::int64_t next = next_warning_;
      survivors >= next && next_warning_.compare_exchange_strong(next, 2 * survivors)) {
    refs::write_or_drop([&] { name_top_types(env, survivors); });
  }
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
