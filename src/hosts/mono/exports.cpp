// Starts the Mono host, and connects SGen's callbacks to it.
#include <heapbridge/mono.h>
#include <heapbridge/monodroid.h>

#include <atomic>
#include <mutex>

#include "hosts/mono/sgen_bridge.h"
#include "refs/log.h"
#include "support/error.h"

namespace heapbridge::mono {
namespace {

std::mutex start_mutex;
std::atomic<SgenBridge*> the_bridge{nullptr};

// Null until heapbridge_mono_init, and SGen has then met no peer class.
SgenBridge* bridge() {
  return the_bridge.load(std::memory_order_acquire);
}

ClassKind class_kind(Class* type) {
  return bridge() != nullptr && bridge()->peer_classes().classify(type) ? ClassKind::kPeer
                                                                        : ClassKind::kPlain;
}

std::int32_t is_bridge_object(Object* object) {
  return bridge()->peer_classes().reference_of(object) ? 1 : 0;
}

void cross_references(int component_count, Component** components, int reference_count,
                      CrossReference* references) {
  bridge()->decide({components, static_cast<std::size_t>(component_count)},
                   {references, static_cast<std::size_t>(reference_count)});
}

const Runtime& register_callbacks() {
  static const Runtime runtime = [] {
    const Runtime found = Runtime::find();
    Callbacks callbacks{
        .class_kind = class_kind, .is_bridge_object = is_bridge_object, .cross_references = cross_references};
    found.gc_register_bridge_callbacks(&callbacks);
    return found;
  }();
  return runtime;
}

void start(std::span<Image* const> images) {
  const Runtime& mono = register_callbacks();
  const std::scoped_lock lock(start_mutex);
  if (bridge() == nullptr) {
    android::Host* host = android::host();
    if (host == nullptr) throw Error(HEAPBRIDGE_UNAVAILABLE, "call heapbridge_android_init first");
    if (mono.get_root_domain() == nullptr) throw Error(HEAPBRIDGE_UNAVAILABLE, "call mono_jit_init first");
    the_bridge.store(new SgenBridge(mono, images, *host), std::memory_order_release);
  }
  bridge()->peer_classes().check_that_sgen_asked();
}

template <typename Body>
int run_or_warn(const Body& body) {
  const heapbridge_status status = catch_errors(body);
  if (status != HEAPBRIDGE_OK) refs::warn(last_error());
  return status;
}

}  // namespace
}  // namespace heapbridge::mono

using namespace heapbridge;

int heapbridge_mono_register() {
  return mono::run_or_warn(mono::register_callbacks);
}

int heapbridge_mono_init(_MonoImage* const* images, size_t image_count) {
  return mono::run_or_warn([&] {
    if (images == nullptr) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "heapbridge_mono_init needs images");
    mono::start({images, image_count});
  });
}

void _monodroid_gc_wait_for_bridge_processing() {
  // On CoreCLR and NativeAOT a peer is found through a WeakReference, which does the waiting.
  if (mono::SgenBridge* bridge = mono::bridge()) bridge->wait_for_round();
}
