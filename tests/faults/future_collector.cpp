// Poses as the collector of a later .NET: it is today's, from HEAPBRIDGE_REAL_COLLECTOR, with a higher
// version.
#include <dlfcn.h>
#include <heapbridge/heapbridge.h>

#include <cstdlib>

#include "hosts/coreclr/gc_interface.h"

namespace heapbridge::coreclr {
namespace {

template <typename Function>
Function real(const char* name) {
  const char* path = std::getenv("HEAPBRIDGE_REAL_COLLECTOR");
  void* library = path == nullptr ? nullptr : dlopen(path, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) std::abort();
  return reinterpret_cast<Function>(dlsym(library, name));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names that CoreCLR looks for.
extern "C" HEAPBRIDGE_API void GC_VersionInfo(VersionInfo* version) {
  real<decltype(&GC_VersionInfo)>("GC_VersionInfo")(version);
  ++version->major;
}

extern "C" HEAPBRIDGE_API std::int32_t GC_Initialize(Interface* engine, Interface** heap,
                                                     void** handle_manager, void* debugger_variables) {
  return real<decltype(&GC_Initialize)>("GC_Initialize")(engine, heap, handle_manager, debugger_variables);
}
// NOLINTEND(readability-identifier-naming)

}  // namespace heapbridge::coreclr
