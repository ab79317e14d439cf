#include "jvm/installation.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <sstream>
#include <string_view>
#include <vector>

#include "support/error.h"

namespace heapbridge::jvm {
namespace {

namespace fs = std::filesystem;

constexpr int kOldestJava = 17;

struct JavaHome {
  fs::path folder;
  std::string_view source;
};

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

[[noreturn]] void throw_no_jvm(std::string_view cause) {
  throw Error(HEAPBRIDGE_UNAVAILABLE,
              fmt::format("No usable JVM: {}. Install Java {} or later, point JAVA_HOME or the Java home "
                          "option at it, and try again.",
                          cause, kOldestJava));
}

JavaHome choose_java_home(const char* given) {
  if (given != nullptr) return {.folder = given, .source = "the Java home option"};
  if (const std::string home = environment("JAVA_HOME"); !home.empty()) {
    return {.folder = home, .source = "JAVA_HOME"};
  }
  std::istringstream path(environment("PATH"));
  for (std::string folder; std::getline(path, folder, ':');) {
    const fs::path java = fs::path(folder) / "java";
    if (is_file(java) && access(java.c_str(), X_OK) == 0) {
      return {.folder = fs::canonical(java).parent_path().parent_path(), .source = "`java` on PATH"};
    }
  }
  throw_no_jvm("JAVA_HOME is not set and there is no `java` on PATH");
}

// Read from a file, because a libjvm that has been loaded cannot be swapped for another.
std::optional<int> java_version(const fs::path& home) {
  std::ifstream release(home / "release");
  for (std::string line; std::getline(release, line);) {
    for (const std::string_view prefix : {"JAVA_VERSION=\"1.", "JAVA_VERSION=\""}) {
      int version = 0;
      if (line.starts_with(prefix) &&
          std::from_chars(line.data() + prefix.size(), line.data() + line.size(), version).ec ==
              std::errc()) {
        return version;
      }
    }
  }
  return std::nullopt;
}

// A lone `*` matches jars, as it does for `java`. Any other pattern matches as in a shell.
std::vector<std::string> files_matching(const fs::path& pattern) {
  const fs::path folder = pattern.has_parent_path() ? pattern.parent_path() : ".";
  const fs::path name = pattern.filename() == "*" ? "*.[jJ][aA][rR]" : pattern.filename();
  std::vector<std::string> files;
  std::error_code missing;  // As for `java`, a folder that is not there adds nothing.
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    if (fnmatch(name.c_str(), file.filename().c_str(), 0) == 0) files.push_back(file.string());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

fs::path find_libjvm(const char* java_home) {
  const JavaHome home = choose_java_home(java_home);
  const std::string where = fmt::format("'{}' (from {})", home.folder.string(), home.source);
  if (const auto version = java_version(home.folder); version && *version < kOldestJava) {
    throw_no_jvm(fmt::format("{} is Java {}", where, *version));
  }
  fs::path libjvm = home.folder / "lib/server/libjvm.so";
  if (!is_file(libjvm)) throw_no_jvm(fmt::format("{} has no lib/server/libjvm.so", where));
  return libjvm;
}

fs::path this_library() {
  Dl_info library{};
  if (dladdr(&kOldestJava, &library) == 0) throw Error(HEAPBRIDGE_UNAVAILABLE, "cannot locate this library");
  return fs::absolute(library.dli_fname);
}

fs::path find_support_jar() {
  const fs::path library = this_library();
  fs::path jar = fs::path(library).replace_filename("heapbridge.jar");
  if (!is_file(jar)) {
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                fmt::format("'{}' is missing. Put the heapbridge.jar that came with '{}' beside it, and try "
                            "again.",
                            jar.string(), library.string()));
  }
  return jar;
}

std::string expand_class_path(std::span<const char* const> entries) {
  std::vector<std::string> expanded;
  for (const char* entry : entries) {
    std::istringstream parts(entry);
    for (std::string part; std::getline(parts, part, ':');) {
      if (const fs::path path(part); path.filename().native().find('*') != std::string::npos) {
        std::ranges::move(files_matching(path), std::back_inserter(expanded));
      } else {
        expanded.push_back(part);
      }
    }
  }
  // An empty class path would mean the current folder.
  if (expanded.empty()) expanded.assign(entries.begin(), entries.end());
  return fmt::to_string(fmt::join(expanded, ":"));
}

}  // namespace heapbridge::jvm
