#include "loaded_library.h"

#include <dlfcn.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <type_traits>

#ifdef HEAPBRIDGE_AS_ON_ANDROID
#include <sys/system_properties.h>

#include <cstdio>

// Stands in for bionic's, which only a device has.
extern "C" HEAPBRIDGE_API int __system_property_get(const char* name, char* value) {
  const char* set = std::getenv(name);
  return std::snprintf(value, PROP_VALUE_MAX, "%s", set == nullptr ? "" : set);
}
#endif

namespace heapbridge::test {
namespace {

const std::map<std::string, std::string> kVariables{{"debug.mono.log", "HEAPBRIDGE_LOG"},
                                                    {"debug.mono.gc", "HEAPBRIDGE_GC"},
                                                    {"debug.mono.max_grefc", "HEAPBRIDGE_MAX_GREFC"}};

// Debian's liblog prints "TAG PRIORITY DATE TIME PID TID MESSAGE".
std::string as_shown(const std::string& line) {
  std::istringstream fields(line);
  std::string tag;
  std::string skipped;
  char priority = 0;
  if (!line.starts_with("monodroid-") ||
      !(fields >> tag >> priority >> skipped >> skipped >> skipped >> skipped)) {
    return line;
  }
  return shown(priority, tag, line.substr(static_cast<std::size_t>(fields.tellg()) + 1));
}

Lines lines_of(std::istream&& text) {
  Lines lines;
  for (std::string line; std::getline(text, line);) {
    const bool is_refusal = line.find("would not attach") != std::string::npos;
    if (!line.empty() && !is_refusal && !line.starts_with("heapbridge reference log"))
      lines.push_back(as_shown(line));
  }
  return lines;
}

}  // namespace

void LoadedLibrary::SetUp() {
  std::string name = std::filesystem::temp_directory_path() / "heapbridge-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder = name;
  std::filesystem::current_path(folder);
  setenv("HOME", folder.c_str(), /*replace=*/1);
  for (const auto& [property, variable] : kVariables) set_property(property, "");

  testing::internal::CaptureStderr();
  std::filesystem::copy_file(ANDROID_LIBRARY, folder / "library.so");
  library_ = dlopen((folder / "library.so").c_str(), RTLD_NOW);
  ASSERT_NE(library_, nullptr) << dlerror();
  // Off a device, liblog drops debug lines unless it is told not to.
  constexpr int kVerbose = 2;
  if (kIsAsOnAndroid) reinterpret_cast<int (*)(int)>(find("__android_log_set_minimum_priority"))(kVerbose);
}

void LoadedLibrary::TearDown() {
  EXPECT_EQ(lines_of(std::istringstream(testing::internal::GetCapturedStderr())), Lines())
      << "on the console";
  std::filesystem::current_path(folder.parent_path());
  std::filesystem::remove_all(folder);
}

void* LoadedLibrary::find(const char* name) const {
  void* address = dlsym(library_, name);
  if (address == nullptr) throw std::runtime_error(std::string(name) + " is not exported");
  return address;
}

void LoadedLibrary::set_property(const std::string& name, const std::string& value) {
  setenv((kIsAsOnAndroid ? name : kVariables.at(name)).c_str(), value.c_str(), /*replace=*/1);
}

void LoadedLibrary::start_log(const char* options) const {
  std::remove_cvref_t<decltype(*JavaVM().functions)> functions{};
  functions.GetEnv = [](auto...) -> jint { return JNI_EDETACHED; };
  functions.AttachCurrentThreadAsDaemon = [](auto...) -> jint { return JNI_ERR; };
  JavaVM vm{&functions};
  EXPECT_EQ(EXPORT(heapbridge_android_init)(&vm, options), HEAPBRIDGE_JAVA_FAILURE);
}

Lines LoadedLibrary::console() {
  const std::string text = testing::internal::GetCapturedStderr();
  testing::internal::CaptureStderr();
  return lines_of(std::istringstream(text));
}

Lines LoadedLibrary::read_log(const std::filesystem::path& path) {
  EXPECT_TRUE(exists(path)) << path;
  return lines_of(std::ifstream(path));
}

std::filesystem::path LoadedLibrary::log_folder() const {
  if (!kIsAsOnAndroid) return folder;
  return folder / ".__override__" / (sizeof(void*) == 8 ? "arm64-v8a" : "armeabi-v7a");
}

std::string shown(char priority, const std::string& tag, const std::string& line) {
  return kIsAsOnAndroid ? std::string{priority, '/'} + tag + ": " + line : line;
}

}  // namespace heapbridge::test
