#include "runtime.h"

#include <dlfcn.h>
#include <heapbridge/monodroid.h>

#include <optional>
#include <stdexcept>

#include "java.h"
#include "java_vm.h"

namespace heapbridge::test::runtime {
namespace {

std::optional<driver::BridgeLibrary> the_bridge;
void* shared_library = nullptr;

template <typename Function>
Function* choose(Function* linked, const char* name) {
  return shared_library == nullptr ? linked : reinterpret_cast<Function*>(dlsym(shared_library, name));
}
#define EXPORT(name) choose(name, #name)

}  // namespace

void start(const std::string& path, const char* log_options) {
  driver::replace_runtime_gc(java::real_env(),
                             [] { instead_of_gc ? instead_of_gc() : driver::collect_java(); });
  if (path.empty()) {
    if (heapbridge_android_init(java::vm(), log_options) != 0)
      throw std::runtime_error(heapbridge_last_error());
    the_bridge.emplace(clr_initialize_gc_bridge);
  } else {
    the_bridge.emplace(path, java::vm(), log_options);
    shared_library = dlopen(path.c_str(), RTLD_NOW | RTLD_NOLOAD);
  }
}

const driver::BridgeLibrary& bridge() {
  return the_bridge.value();  // NOLINT(bugprone-unchecked-optional-access): value() checks
}

void settle() {
  // Rounds run in order, and an empty one leaves nothing to do but what a failure left the one before.
  heapbridge_cross_references empty{};
  bridge().run(&empty);
  bridge().run(&empty);
}

int globals() {
  return EXPORT(_monodroid_gref_get)();
}

int weak_globals() {
  return EXPORT(_monodroid_weak_gref_get)();
}

void count_created(jobject global) {
  EXPORT(_monodroid_gref_log_new)(nullptr, 'I', global, 'G', "main", 1, nullptr, 0);
}

void count_deleted(jobject handle, bool is_weak) {
  if (is_weak) {
    EXPORT(_monodroid_weak_gref_delete)(handle, 'W', "main", 1, nullptr, 0);
  } else {
    EXPORT(_monodroid_gref_log_delete)(handle, 'G', "main", 1, nullptr, 0);
  }
}

}  // namespace heapbridge::test::runtime
