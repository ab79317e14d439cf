#include "hosts/coreclr/real_collector.h"

#include <dlfcn.h>
#include <link.h>

#include <string>
#include <string_view>

#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

constexpr std::string_view kRuntimeName = "libcoreclr.so";

std::string runtime_folder() {
  std::string_view path;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        if (!std::string_view(library->dlpi_name).ends_with(kRuntimeName)) return 0;
        *static_cast<std::string_view*>(found) = library->dlpi_name;
        return 1;
      },
      &path);
  if (path.empty()) {
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                "this process has no libcoreclr.so. Publish the application without PublishSingleFile.");
  }
  return std::string(path.substr(0, path.size() - kRuntimeName.size()));
}

}  // namespace

RealCollector load_real_collector() {
  const std::string folder = runtime_folder();
  // The first is the same collector as the built-in one, with regions. The second has segments.
  for (const char* name : {"libclrgcexp.so", "libclrgc.so"}) {
    void* library = dlopen((folder + name).c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) continue;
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
