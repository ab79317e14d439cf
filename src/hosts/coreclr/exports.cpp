// What HeapBridge.Bridge calls. These are private to the C# library, which ships with this one.
#include <heapbridge/heapbridge.h>

#include "hosts/coreclr/host.h"
#include "hosts/coreclr/shim.h"
#include "round/life_story.h"
#include "support/error.h"

namespace heapbridge::coreclr {
extern "C" {

HEAPBRIDGE_API heapbridge_status heapbridge_clr_require_hooks() {
  return catch_errors(require_hooks);
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_start(JavaVM* vm, const HostOptions* options) {
  return catch_errors([&] { Host::start(vm, *options); });
}

HEAPBRIDGE_API std::int64_t heapbridge_clr_progress() {
  return Host::instance()->progress();
}

HEAPBRIDGE_API std::uint64_t heapbridge_clr_finalizers_started() {
  return finalizers_started();
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_collect_java() {
  return catch_errors([] { Host::instance()->collect_java(); });
}

HEAPBRIDGE_API void heapbridge_clr_statistics(heapbridge_statistics* statistics) {
  *statistics = Host::instance()->store().statistics().read();
}

HEAPBRIDGE_API void heapbridge_clr_name_peer(round::Handle peer, const char* type, std::uint32_t instance) {
  round::name_peer(Host::instance()->store().slots().of(peer), type, instance);
}

HEAPBRIDGE_API const char* heapbridge_clr_last_failure() {
  (void)set_last_error(HEAPBRIDGE_OK, Host::instance()->store().statistics().last_failure().data());
  return last_error();
}
}
}  // namespace heapbridge::coreclr
