// The part of Mono's embedding API that the bridge uses. It is declared here and found at run time, so that
// the library builds and loads without Mono. tests/mono checks these declarations against Mono's headers.
#pragma once

#include <heapbridge/mono.h>

#include <cstdint>
#include <span>
#include <string>

namespace heapbridge::mono {

struct Class;
struct Domain;
struct Field;
struct Object;
struct VTable;
using Image = _MonoImage;

// MonoGCBridgeSCC.
struct Component {
  std::int32_t is_alive;
  int size;

  [[nodiscard]] Object* object(int index) const { return reinterpret_cast<Object* const*>(this + 1)[index]; }
};

// MonoGCBridgeXRef.
struct CrossReference {
  int source;
  int target;
};

// The values of MonoGCBridgeObjectKind whose fields SGen follows.
enum class ClassKind : int { kPlain = 0, kPeer = 2 };

// MonoGCBridgeCallbacks.
struct Callbacks {
  int version = 5;
  ClassKind (*class_kind)(Class* type);
  std::int32_t (*is_bridge_object)(Object* object);
  void (*cross_references)(int component_count, Component** components, int reference_count,
                           CrossReference* references);
};

struct Runtime {
  // Throws Error if the process has no Mono with SGen.
  static Runtime find();

  // Null if none of the images has it.
  Class* find_class(std::span<Image* const> images, const char* name_space, const char* name) const;
  // Throws Error instead.
  Class* require_class(std::span<Image* const> images, const char* name_space, const char* name) const;
  std::string name_of(Class* type) const;

  // Each is named as in Mono, less "mono_".
  void (*gc_register_bridge_callbacks)(Callbacks* callbacks);
  Domain* (*get_root_domain)();
  Class* (*class_from_name)(Image* image, const char* name_space, const char* name);
  const char* (*class_get_name)(Class* type);
  const char* (*class_get_namespace)(Class* type);
  Field* (*class_get_field_from_name)(Class* type, const char* name);
  std::int32_t (*class_is_subclass_of)(Class* type, Class* base, std::int32_t check_interfaces);
  VTable* (*class_vtable)(Domain* domain, Class* type);
  std::uint32_t (*field_get_offset)(Field* field);
  void (*field_static_set_value)(VTable* vtable, Field* field, void* value);
  Class* (*object_get_class)(Object* object);
};

}  // namespace heapbridge::mono
