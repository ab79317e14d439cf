#include "api/log.h"

#include <fmt/format.h>
#include <heapbridge/heapbridge.h>

#include <cstdlib>
#include <mutex>

#include "refs/callers.h"
#include "refs/log.h"
#include "support/error.h"

namespace heapbridge::api {
namespace {

std::mutex log_mutex;
int bridge_count = 0;
bool is_started = false;

void start_log(const heapbridge_log_options& options) {
  // The environment comes first, so that its gref or lref item wins.
  const char* environment = secure_getenv("HEAPBRIDGE_LOG");
  const std::string items = fmt::format("{},{}", environment == nullptr ? "" : environment,
                                        options.items == nullptr ? "" : options.items);
  refs::set_caller_source({.describe = options.describe_caller, .context = options.context});
  refs::configure_log(refs::parse_log_options(items), {.write = options.write, .context = options.context});
  is_started = true;
}

}  // namespace

LogLease::LogLease() {
  const std::scoped_lock lock(log_mutex);
  if (!is_started) start_log({});
  ++bridge_count;
}

LogLease::~LogLease() {
  const std::scoped_lock lock(log_mutex);
  --bridge_count;
}

}  // namespace heapbridge::api

heapbridge_status heapbridge_log_start(const heapbridge_log_options* options) {
  return heapbridge::catch_errors([&] {
    const std::scoped_lock lock(heapbridge::api::log_mutex);
    if (heapbridge::api::bridge_count != 0) {
      throw heapbridge::Error(HEAPBRIDGE_INVALID_ARGUMENT, "start the log before making a bridge");
    }
    heapbridge::api::start_log(options == nullptr ? heapbridge_log_options{} : *options);
  });
}

int heapbridge_log_is_on() {
  using heapbridge::refs::Topic;
  return heapbridge::refs::logs_peers() || is_on(Topic::kLocals) ? 1 : 0;
}
