#include "round/statistics.h"

#include <cstddef>
#include <cstdio>

#include "refs/counters.h"
#include "refs/log.h"
#include "support/error.h"

namespace heapbridge::round {
namespace {

constexpr std::int64_t kMaxPrintedFailures = 10;

constexpr std::array kCounters{&Counters::peers,
                               &Counters::slots,
                               &Counters::rounds,
                               &Counters::exact_rounds,
                               &Counters::forced_java_collections,
                               &Counters::requested_java_collections,
                               &Counters::requested_host_collections,
                               &Counters::freed_holders,
                               &Counters::rescues,
                               &Counters::failures,
                               &Counters::undecided_bytes,
                               &Counters::walked_objects,
                               &Counters::mirrored_edges,
                               &Counters::walk_ns,
                               &Counters::reduce_ns,
                               &Counters::mirror_ns,
                               &Counters::forced_java_ns,
                               &Counters::host_pause_ns};
static_assert(kCounters.size() * sizeof(std::int64_t) == offsetof(Counters, global_references));

}  // namespace

heapbridge_statistics Statistics::read() const {
  heapbridge_statistics copy{};
  for (const Counter counter : kCounters) copy.*counter = get(counter);
  const refs::Counts counts = refs::counters.read();
  copy.global_references = counts.global;
  copy.weak_references = counts.weak;
  return copy;
}

void Statistics::record_failure() noexcept {
  const std::scoped_lock lock(failure_mutex_);
  (void)std::snprintf(last_failure_.data(), last_failure_.size(), "%s", last_error());
  add(&Counters::failures, 1);
}

void Statistics::report_failure() noexcept {
  record_failure();
  if (get(&Counters::failures) > kMaxPrintedFailures) return;
  Message line{};
  (void)std::snprintf(line.data(), line.size(), "a round failed, and kept its objects alive: %s",
                      last_error());
  refs::warn(line.data());
}

Statistics::Message Statistics::last_failure() const {
  const std::scoped_lock lock(failure_mutex_);
  return last_failure_;
}

}  // namespace heapbridge::round
