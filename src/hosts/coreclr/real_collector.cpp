#include "hosts/coreclr/real_collector.h"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "jvm/installation.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

// A single-file or NativeAOT app has its runtime linked in. The build then puts the collector beside this
// library.
std::string runtime_folder() {
  const char* path = nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        if (!std::string_view(library->dlpi_name).ends_with("libcoreclr.so")) return 0;
        *static_cast<const char**>(found) = library->dlpi_name;
        return 1;
      },
      static_cast<void*>(&path));
  return (path != nullptr ? std::filesystem::path(path) : jvm::this_library()).remove_filename();
}

}  // namespace

RealCollector load_real_collector() {
  const std::string folder = runtime_folder();
  // The first is the same collector as the built-in one, with regions. The second has segments.
  for (const char* name : {"libclrgcexp.so", "libclrgc.so"}) {
    void* library = dlopen((folder + name).c_str(), RTLD_NOW | RTLD_LOCAL);
    // An earlier publish to the same folder can leave our own stand-in under the first name.
    if (library == nullptr || dlsym(library, "heapbridge_last_error") != nullptr) continue;
    const RealCollector collector{
        .version_info =
            reinterpret_cast<decltype(RealCollector::version_info)>(dlsym(library, "GC_VersionInfo")),
        .initialize = reinterpret_cast<decltype(RealCollector::initialize)>(dlsym(library, "GC_Initialize"))};
    if (collector.version_info != nullptr && collector.initialize != nullptr) return collector;
  }
  throw Error(HEAPBRIDGE_UNAVAILABLE, "found neither libclrgcexp.so nor libclrgc.so in " + folder +
                                          ". Install the whole .NET runtime.");
}

}  // namespace heapbridge::coreclr
