#pragma once

#include <cstdint>

#include "hosts/coreclr/gc_interface.h"

namespace heapbridge::coreclr {

// The entry points of the standalone collector that ships with the runtime.
struct RealCollector {
  void (*version_info)(VersionInfo*) = nullptr;
  std::int32_t (*initialize)(Interface* engine, Interface** heap, void** handles, void* debugger) = nullptr;
};

// Loads it from beside libcoreclr.so, or from beside this library if the runtime is linked into the app.
// Throws Error.
RealCollector load_real_collector();

}  // namespace heapbridge::coreclr
