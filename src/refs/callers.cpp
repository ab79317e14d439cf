#include "refs/callers.h"

#include <sys/prctl.h>

#include <array>

namespace heapbridge::refs {
namespace {

CallerSource caller_source;
thread_local int bridge_depth = 0;
thread_local int local_count = 0;

std::string_view view_of(const char* text) {
  return text == nullptr ? std::string_view() : text;
}

}  // namespace

void set_caller_source(CallerSource source) {
  caller_source = source;
}

Caller current_caller() noexcept {
  heapbridge_caller caller{
      .thread_name = nullptr, .thread_id = bridge_caller({}).thread_id, .stack = nullptr};
  if (caller_source.describe != nullptr && bridge_depth == 0) {
    const BridgeScope no_recursion;
    caller_source.describe(caller_source.context, &caller);
  } else if (thread_local std::array<char, 16> name; prctl(PR_GET_NAME, name.data()) == 0) {
    caller.thread_name = name.data();
  }
  return {.thread_name = view_of(caller.thread_name),
          .thread_id = caller.thread_id,
          .stack = view_of(caller.stack)};
}

BridgeScope::BridgeScope() {
  ++bridge_depth;
}

BridgeScope::~BridgeScope() {
  --bridge_depth;
}

void note_local_created(const void* reference) noexcept {
  log_local_created(++local_count, reference_to(reference, 'L'), current_caller());
}

void note_local_deleted(const void* reference) noexcept {
  log_local_deleted(--local_count, reference_to(reference, 'L'), current_caller());
}

}  // namespace heapbridge::refs
