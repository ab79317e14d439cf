#include "bridge_library.h"

#include <dlfcn.h>
#include <semaphore.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace heapbridge::driver {
namespace {

// The ABI's callbacks take no context.
heapbridge_cross_references* current_round = nullptr;
const BridgeLibrary::Callbacks* current_callbacks = nullptr;
bool has_started = false;
sem_t round_finished;

void require(bool condition, const char* complaint) {
  if (condition) return;
  (void)std::fprintf(stderr, "The bridge broke the ABI: %s\n", complaint);
  std::abort();
}

void on_started(heapbridge_cross_references* round) {
  require(round == current_round && !has_started, "it started a round that was not waiting");
  has_started = true;
  current_callbacks->started();
}

void on_finished(heapbridge_cross_references* round) {
  require(round == current_round && has_started, "it finished a round that was not running");
  current_callbacks->finished();
  current_round = nullptr;
  has_started = false;
  sem_post(&round_finished);
}

template <typename Function>
Function* find(void* library, const char* name) {
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(function);
}

auto* load(const std::string& path, JavaVM* vm, const char* log_options) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (find<decltype(heapbridge_android_init)>(library, "heapbridge_android_init")(vm, log_options) != 0) {
    throw std::runtime_error("heapbridge_android_init failed in " + path);
  }
  return find<decltype(clr_initialize_gc_bridge)>(library, "clr_initialize_gc_bridge");
}

}  // namespace

BridgeLibrary::BridgeLibrary(const std::string& path, JavaVM* vm, const char* log_options)
    : BridgeLibrary(load(path, vm, log_options)) {}

BridgeLibrary::BridgeLibrary(decltype(&clr_initialize_gc_bridge) initialize)
    : post_(initialize(on_started, on_finished)) {
  if (post_ == nullptr) throw std::runtime_error("clr_initialize_gc_bridge failed");
  sem_init(&round_finished, 0, 0);
}

void BridgeLibrary::run(heapbridge_cross_references* round, const Callbacks& callbacks) const {
  current_round = round;
  current_callbacks = &callbacks;
  post_(round);
  while (sem_wait(&round_finished) != 0) {
  }
}

}  // namespace heapbridge::driver
