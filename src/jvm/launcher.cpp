#include "jvm/launcher.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "jvm/creation.h"
#include "jvm/installation.h"
#include "jvm/signals.h"
#include "support/error.h"

namespace heapbridge::jvm {
namespace {

std::span<const char* const> checked_list(const char* const* items, size_t count, const char* name) {
  if (count != 0 && (items == nullptr || std::count(items, items + count, nullptr) != 0)) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT, fmt::format("The JVM's {} must not contain null.", name));
  }
  return {items, count};
}

// Catches what only the `java` command understands while it is still possible to try again.
void check_argument(std::string_view argument) {
  const auto refuse = [&](std::string_view advice) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT,
                fmt::format("'{}' is not a JVM option. {}, and try again.", argument, advice));
  };
  if (argument == "-cp" || argument == "-classpath" || argument.starts_with("--class-path")) {
    refuse("Use the class path option");
  }
  if (!argument.starts_with('-')) refuse("Join an option to its value, as in --add-modules=java.sql");
}

std::vector<std::string> command_line(const heapbridge_jvm_options& options) {
  std::vector<std::string> line{
      // Every class loader can see the boot class path, so a holder can implement any loader's interfaces.
      "-Xbootclasspath/a:" + find_support_jar().string(),
      // Pacing asks for background collections with System.gc(). Collectors that have none ignore this.
      "-XX:+ExplicitGCInvokesConcurrent",
      // Under the default launcher name, HotSpot cuts the main thread's stack to -Xss when it attaches.
      "-Dsun.java.launcher=heapbridge",
  };
  const auto class_path = checked_list(options.class_path, options.class_path_count, "class path");
  if (!class_path.empty()) line.push_back("-Djava.class.path=" + expand_class_path(class_path));
  for (const char* argument : checked_list(options.arguments, options.argument_count, "arguments")) {
    check_argument(argument);
    line.emplace_back(argument);
  }
  // Last, so that no argument undoes them.
  line.insert(line.end(), kSignalOptions.begin(), kSignalOptions.end());
  return line;
}

class Libjvm {
 public:
  // Global, as the JDK's own libraries expect. Never unloaded.
  explicit Libjvm(const std::filesystem::path& path)
      : library_(dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL)) {
    if (library_ == nullptr) throw_unusable();
  }

  template <typename Function>
  Function find(const char* name) const {
    void* function = dlsym(library_, name);
    if (function == nullptr) throw_unusable();
    return reinterpret_cast<Function>(function);
  }

 private:
  [[noreturn]] static void throw_unusable() {
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                fmt::format("No usable JVM: {}. Point JAVA_HOME or the Java home option at a HotSpot JVM for "
                            "this machine, and try again.",
                            dlerror()));
  }

  void* library_;
};

bool is_running(const Libjvm& libjvm) {
  JavaVM* vm = nullptr;
  jsize count = 0;
  const auto get_created = libjvm.find<decltype(&JNI_GetCreatedJavaVMs)>("JNI_GetCreatedJavaVMs");
  return get_created(&vm, 1, &count) == JNI_OK && count > 0;
}

}  // namespace

JavaVM* launch(const heapbridge_jvm_options& options) {
  static std::mutex mutex;
  static const char* refusal = nullptr;
  constexpr const char* kRunning = "This process already has a JVM, and can have only one.";

  const std::scoped_lock lock(mutex);
  if (refusal != nullptr) throw Error(HEAPBRIDGE_UNAVAILABLE, refusal);

  const std::vector<std::string> line = command_line(options);
  const Libjvm libjvm(find_libjvm(options.java_home));
  if (is_running(libjvm)) throw Error(HEAPBRIDGE_UNAVAILABLE, kRunning);
  const auto create = libjvm.find<CreateJavaVm>("JNI_CreateJavaVM");
  const auto handle_signal = libjvm.find<JvmSignalHandler>("JVM_handle_linux_signal");

  // HotSpot keeps the options and threads of a failed start, so there is no going back from here.
  refusal = "A JVM has already failed to start, and a process cannot try twice. Run the program again.";
  install_fault_handler(handle_signal);
  JavaVM* vm = create_vm(create, line);
  refusal = kRunning;
  return vm;
}

}  // namespace heapbridge::jvm
