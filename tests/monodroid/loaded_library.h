#pragma once

#include <gtest/gtest.h>
#include <heapbridge/android.h>
#include <heapbridge/mono.h>
#include <heapbridge/monodroid.h>

#include <filesystem>
#include <string>
#include <vector>

// An export of the test's copy of the library, found by name as a P/Invoke is.
#define EXPORT(name) (reinterpret_cast<decltype(&name)>(find(#name)))  // NOLINT(bugprone-macro-parentheses)

namespace heapbridge::test {

#ifdef HEAPBRIDGE_AS_ON_ANDROID
inline constexpr bool kIsAsOnAndroid = true;
#else
inline constexpr bool kIsAsOnAndroid = false;
#endif

using Lines = std::vector<std::string>;

// Gives each test its own copy of libheapbridge_android, with its own counters and settings, and its own
// folder to work in.
class LoadedLibrary : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  [[nodiscard]] void* find(const char* name) const;

  // `name` is that of the property on a device.
  static void set_property(const std::string& name, const std::string& value);
  // Calls heapbridge_android_init with a JVM that refuses. The log starts all the same, to tell of that.
  void start_log(const char* options) const;
  // Stderr since the last call, which is where this machine's liblog writes too. Leaves out that refusal.
  static Lines console();
  // Leaves out the heading and that refusal.
  static Lines read_log(const std::filesystem::path& path);
  // Where a log with a relative path goes.
  [[nodiscard]] std::filesystem::path log_folder() const;

  std::filesystem::path folder;

 private:
  void* library_ = nullptr;
};

// A line as the console shows it.
std::string shown(char priority, const std::string& tag, const std::string& line);

inline jobject handle(std::uintptr_t value) {
  return reinterpret_cast<jobject>(value);
}

}  // namespace heapbridge::test
