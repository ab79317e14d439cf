// Who an event is logged as coming from, where the code that logs it was not told.
#pragma once

#include <heapbridge/heapbridge.h>

#include "refs/records.h"

namespace heapbridge::refs {

struct CallerSource {
  void (*describe)(void* context, heapbridge_caller* caller) = nullptr;
  void* context = nullptr;
};

// While no other thread is logging.
void set_caller_source(CallerSource source);

// What the host says, or else this thread's name and number. Valid until this thread asks again.
Caller current_caller() noexcept;

// While one lives, the host is not asked about this thread: running its code could wait for its collector,
// which may be waiting for this thread.
class BridgeScope {
 public:
  BridgeScope();
  BridgeScope(const BridgeScope&) = delete;
  BridgeScope& operator=(const BridgeScope&) = delete;
  ~BridgeScope();
};

// These keep this thread's count of local references, which only the log shows.
void note_local_created(const void* reference) noexcept;
void note_local_deleted(const void* reference) noexcept;

}  // namespace heapbridge::refs
