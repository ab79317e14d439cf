#include "hosts/mono/sgen_bridge.h"

#include <atomic>

#include "refs/log.h"
#include "support/error.h"

namespace heapbridge::mono {

SgenBridge::ProcessingFlag::ProcessingFlag(const Runtime& mono, std::span<Image* const> images) {
  Class* type = mono.require_class(images, "Android.Runtime", "AndroidRuntimeInternal");
  field_ = mono.class_get_field_from_name(type, "BridgeProcessing");
  vtable_ = mono.class_vtable(mono.get_root_domain(), type);
  if (field_ == nullptr || vtable_ == nullptr) {
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                "Android.Runtime.AndroidRuntimeInternal has no usable BridgeProcessing");
  }
}

void SgenBridge::ProcessingFlag::set(const Runtime& mono, bool value) const {
  // Mono's store is a plain one, and whoever sees the flag clear must see the new handles.
  std::atomic_thread_fence(std::memory_order_release);
  mono.field_static_set_value(vtable_, field_, &value);
}

SgenBridge::SgenBridge(const Runtime& mono, std::span<Image* const> images, android::Host& host)
    : mono_(mono), host_(host), peer_classes_(mono, images), processing_(mono, images) {}

void SgenBridge::decide(std::span<Component* const> components,
                        std::span<const CrossReference> references) noexcept {
  const std::scoped_lock lock(round_mutex_);
  processing_.set(mono_, true);
  const bool has_run = android::reporter().run_or_report([&] {
    read(components, references);
    run_on_worker();
  });
  for (graph::NodeId index = 0; index < components.size(); ++index) {
    components[index]->is_alive = has_run && components_.is_dead(index) ? 0 : 1;
  }
  processing_.set(mono_, false);
}

void SgenBridge::read(std::span<Component* const> components, std::span<const CrossReference> references) {
  const bool describes = refs::is_on(refs::Topic::kSpew);
  descriptions_.clear();
  components_.reset(components.size(), references.size());
  for (const Component* component : components) {
    for (int index = 0; index < component->size; ++index) {
      Object* object = component->object(index);
      const std::optional reference = peer_classes_.reference_of(object);
      if (!reference || !components_.add_peer(*reference) || !describes) continue;
      descriptions_.push_back({.address = object,
                               .key = peer_classes_.key_of(object),
                               .host_type = mono_.name_of(mono_.object_get_class(object))});
    }
    components_.end_component();
  }
  for (const CrossReference reference : references) {
    components_.add_reference(static_cast<std::size_t>(reference.source),
                              static_cast<std::size_t>(reference.target));
  }
}

void SgenBridge::run_on_worker() {
  std::unique_lock lock(mutex_);
  is_decided_ = false;
  worker_.post([this] { run(); });
  decided_.wait(lock, [&] { return is_decided_; });
}

void SgenBridge::run() noexcept {
  JNIEnv* env = nullptr;
  android::reporter().run_or_report([&] {
    env = android::Worker::env();
    host_.store().decide(env, components_, [this](std::size_t peer) { return descriptions_.at(peer); });
  });
  {
    const std::scoped_lock lock(mutex_);
    is_decided_ = true;
  }
  decided_.notify_one();
  if (env != nullptr) host_.store().tidy(env);
}

}  // namespace heapbridge::mono
