#include "hosts/mono/peer_classes.h"

#include <fmt/format.h>
#include <heapbridge/android.h>

#include <cstddef>

#include "support/error.h"

namespace heapbridge::mono {
namespace {

template <typename T>
T& field_at(Object* object, std::uint32_t offset) {
  return *reinterpret_cast<T*>(reinterpret_cast<std::byte*>(object) + offset);
}

}  // namespace

PeerClasses::PeerClasses(const Runtime& mono, std::span<Image* const> images) : mono_(mono) {
  // In this order, since from .NET 10 those of Java.Lang derive from those of Java.Interop.
  add_base(mono.require_class(images, "Java.Interop", "JavaObject"));
  add_base(mono.find_class(images, "Java.Interop", "JavaException"));
  add_base(mono.require_class(images, "Java.Lang", "Object"));
  add_base(mono.find_class(images, "Java.Lang", "Throwable"));
}

void PeerClasses::add_base(Class* type) {
  if (type == nullptr || base_of(type) != nullptr) return;
  const auto offset_of = [&](std::initializer_list<const char*> names) -> std::uint32_t {
    for (const char* name : names) {
      if (Field* field = mono_.class_get_field_from_name(type, name)) return mono_.field_get_offset(field);
    }
    return 0;
  };
  const Base base{
      .type = type,
      .control_block = offset_of({"jniObjectReferenceControlBlock"}),
      .handle = offset_of({"handle"}),
      .handle_type = offset_of({"handle_type"}),
      .key = offset_of({"key_handle", "identityHashCode", "<JniIdentityHashCode>k__BackingField"})};
  if (base.control_block == 0 && (base.handle == 0 || base.handle_type == 0)) {
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                fmt::format("{} has neither a field jniObjectReferenceControlBlock nor the fields handle and "
                            "handle_type: heapbridge does not know this version of .NET for Android",
                            mono_.name_of(type)));
  }
  bases_.push_back(base);
}

bool PeerClasses::classify(Class* type) const {
  const Base* base = base_of(type);
  if (base != nullptr && base->type == type) classified_ |= 1U << (base - bases_.data());
  return base != nullptr;
}

void PeerClasses::check_that_sgen_asked() const {
  // Using a class uses its base classes too, so these speak for all.
  for (std::size_t index = 0; index < bases_.size(); ++index) {
    (void)mono_.class_vtable(mono_.get_root_domain(), bases_[index].type);
    if ((classified_ & (1U << index)) != 0) continue;
    throw Error(
        HEAPBRIDGE_UNAVAILABLE,
        fmt::format("SGen will not bridge {}: call heapbridge_mono_init before any code uses that class, "
                    "and register no other bridge",
                    mono_.name_of(bases_[index].type)));
  }
}

const PeerClasses::Base* PeerClasses::base_of(Class* type) const {
  for (const Base& base : bases_) {
    if (mono_.class_is_subclass_of(type, base.type, /*check_interfaces=*/0) != 0) return &base;
  }
  return nullptr;
}

std::optional<round::ControlBlock> PeerClasses::reference_of(Object* object) const {
  const Base* base = base_of(mono_.object_get_class(object));
  if (base == nullptr) return std::nullopt;
  round::ControlBlock reference{};
  if (base->control_block == 0) {
    reference = {.handle = &field_at<jobject>(object, base->handle),
                 .handle_type = &field_at<int>(object, base->handle_type)};
  } else if (auto* block = field_at<heapbridge_control_block*>(object, base->control_block)) {
    reference = {.handle = &block->handle, .handle_type = &block->handle_type};
  }
  if (reference.handle == nullptr || *reference.handle == nullptr) return std::nullopt;
  // Activation lends an object Java's local reference. If its constructor throws, that is all it ever has.
  const int type = *reference.handle_type;
  if (type != JNIGlobalRefType && type != JNIWeakGlobalRefType) return std::nullopt;
  return reference;
}

std::uint32_t PeerClasses::key_of(Object* peer) const {
  // key_handle is as wide as a pointer, and every Android ABI puts its low half first.
  const Base* base = base_of(mono_.object_get_class(peer));
  return base == nullptr || base->key == 0 ? 0 : field_at<std::uint32_t>(peer, base->key);
}

}  // namespace heapbridge::mono
