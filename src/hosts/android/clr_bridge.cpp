// The host for CoreCLR and NativeAOT, whose collectors post a round and are later told that it has finished.
#include <fmt/format.h>
#include <heapbridge/android.h>

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>

#include "hosts/android/host.h"
#include "hosts/android/worker.h"
#include "refs/log.h"
#include "round/control_blocks/components.h"
#include "support/error.h"

namespace heapbridge::android {
namespace {

static_assert(sizeof(heapbridge_cross_references) == 4 * sizeof(void*));
static_assert(sizeof(heapbridge_component) == 2 * sizeof(void*));
static_assert(sizeof(heapbridge_cross_reference) == 2 * sizeof(void*));
static_assert(offsetof(heapbridge_handle_context, control_block) == sizeof(void*));
static_assert(offsetof(heapbridge_control_block, handle_type) == sizeof(void*));

[[noreturn]] void throw_malformed(const char* what) {
  throw Error(HEAPBRIDGE_INVALID_ARGUMENT, fmt::format("a round's arguments are malformed: {}", what));
}

void read_components(const heapbridge_cross_references& round, round::Components& components) {
  if (round.components == nullptr && round.component_count != 0) throw_malformed("Components is null");
  if (round.cross_references == nullptr && round.cross_reference_count != 0) {
    throw_malformed("CrossReferences is null");
  }
  components.reset(round.component_count, round.cross_reference_count);
  for (const heapbridge_component& component : std::span(round.components, round.component_count)) {
    if (component.contexts == nullptr && component.count != 0) throw_malformed("Contexts is null");
    if (component.count > graph::kMaxNodes - components.peers().size())
      throw_malformed("a Count is too large");
    for (const heapbridge_handle_context* context : std::span(component.contexts, component.count)) {
      if (context == nullptr) throw_malformed("a context is null");
      heapbridge_control_block* block = context->control_block;
      if (block == nullptr) throw_malformed("a context has no control block");
      components.add_peer({.handle = &block->handle, .handle_type = &block->handle_type});
    }
    components.end_component();
  }
  for (const heapbridge_cross_reference& reference :
       std::span(round.cross_references, round.cross_reference_count)) {
    components.add_reference(reference.source, reference.destination);
  }
}

class ClrBridge {
 public:
  ClrBridge(heapbridge_round_callback started, heapbridge_round_callback finished)
      : started_(started), finished_(finished) {}

  void post(heapbridge_cross_references* round) {
    // Managed code would throw at a null round, and so it gets no callbacks.
    if (round == nullptr) throw_malformed("they are null");
    worker_.post([this, round] { run(round); });
  }

 private:
  void run(heapbridge_cross_references* round) noexcept {
    // No JNIEnv is kept across a callback, which may detach the thread once it has used Java.
    (void)catch_errors(Worker::env);  // As a daemon, before a callback can attach it otherwise.
    started_(round);
    reporter().run_or_report([&] {
      JNIEnv* env = Worker::env();
      read_components(*round, components_);
      host()->store().decide(env, components_);
    });
    finished_(round);  // Frees the round, and lets managed code free its control blocks.
    (void)catch_errors([] {
      JNIEnv* env = Worker::env();
      host()->store().tidy(env);
    });
  }

  heapbridge_round_callback started_;
  heapbridge_round_callback finished_;
  round::Components components_;
  Worker worker_;
};

std::mutex start_mutex;
std::atomic<ClrBridge*> the_bridge{nullptr};

void post_round(heapbridge_cross_references* round) {
  reporter().run_or_report([&] { the_bridge.load(std::memory_order_acquire)->post(round); });
}

void start(heapbridge_round_callback started, heapbridge_round_callback finished) {
  if (started == nullptr || finished == nullptr) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "clr_initialize_gc_bridge needs both callbacks");
  }
  const std::scoped_lock lock(start_mutex);
  if (the_bridge.load() != nullptr) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "clr_initialize_gc_bridge was called before");
  }
  the_bridge.store(new ClrBridge(started, finished), std::memory_order_release);
}

}  // namespace
}  // namespace heapbridge::android

heapbridge_round_callback clr_initialize_gc_bridge(heapbridge_round_callback started,
                                                   heapbridge_round_callback finished) {
  using namespace heapbridge;
  if (catch_errors([&] { android::start(started, finished); }) == HEAPBRIDGE_OK) return android::post_round;
  refs::warn(last_error());
  return nullptr;
}
