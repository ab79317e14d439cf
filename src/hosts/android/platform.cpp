#include "hosts/android/platform.h"

#include <cstdlib>

// The second lets the tests run a device's code on Linux.
#if defined(__ANDROID__) || defined(HEAPBRIDGE_AS_ON_ANDROID)

#include <android/log.h>
#include <sys/stat.h>
#include <sys/system_properties.h>

#include <array>

namespace heapbridge::android {
namespace {

#if defined(__aarch64__)
constexpr const char* kAbi = "arm64-v8a";
#elif defined(__arm__)
constexpr const char* kAbi = "armeabi-v7a";
#elif defined(__x86_64__)
constexpr const char* kAbi = "x86_64";
#elif defined(__i386__)
constexpr const char* kAbi = "x86";
#endif

static_assert(static_cast<int>(refs::Priority::kDebug) == ANDROID_LOG_DEBUG &&
              static_cast<int>(refs::Priority::kInfo) == ANDROID_LOG_INFO &&
              static_cast<int>(refs::Priority::kWarning) == ANDROID_LOG_WARN);

}  // namespace

std::string read_property(const Property& property) {
  std::array<char, PROP_VALUE_MAX> value{};
  (void)__system_property_get(property.name, value.data());
  return value.data();
}

// Where dotnet/android keeps grefs.txt. Its host sets HOME to the app's files folder.
std::string make_log_folder() {
  const char* home = std::getenv("HOME");
  if (home == nullptr) return {};
  std::string folder = home;
  for (const char* name : {".__override__", kAbi}) {
    folder.append("/").append(name);
    (void)mkdir(folder.c_str(), 0777);  // If this fails, so will opening the file, which says why.
  }
  return folder + '/';
}

refs::Console system_console() {
  return {.write = [](void*, int priority, const char* tag, const char* line) {
    (void)__android_log_write(priority, tag, line);
  }};
}

}  // namespace heapbridge::android

#else

namespace heapbridge::android {

std::string read_property(const Property& property) {
  const char* value = std::getenv(property.variable);
  return value == nullptr ? "" : value;
}

std::string make_log_folder() {
  return {};
}

refs::Console system_console() {
  return {};
}

}  // namespace heapbridge::android

#endif
