#include "hosts/mono/runtime.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "support/error.h"

namespace heapbridge::mono {

Runtime Runtime::find() {
  // On Android it is a library, which need not be in our scope. The `mono` command has it built in.
  void* library = dlopen("libmonosgen-2.0.so", RTLD_NOW | RTLD_NOLOAD);
  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library != nullptr ? library : RTLD_DEFAULT, name));
    if (function != nullptr) return;
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                fmt::format("this process has no Mono with SGen: {} is missing", name));
  };
  Runtime mono{};
  bind(mono.gc_register_bridge_callbacks, "mono_gc_register_bridge_callbacks");
  bind(mono.get_root_domain, "mono_get_root_domain");
  bind(mono.class_from_name, "mono_class_from_name");
  bind(mono.class_get_name, "mono_class_get_name");
  bind(mono.class_get_namespace, "mono_class_get_namespace");
  bind(mono.class_get_field_from_name, "mono_class_get_field_from_name");
  bind(mono.class_is_subclass_of, "mono_class_is_subclass_of");
  bind(mono.class_vtable, "mono_class_vtable");
  bind(mono.field_get_offset, "mono_field_get_offset");
  bind(mono.field_static_set_value, "mono_field_static_set_value");
  bind(mono.object_get_class, "mono_object_get_class");
  return mono;
}

Class* Runtime::find_class(std::span<Image* const> images, const char* name_space, const char* name) const {
  for (Image* image : images) {
    if (Class* type = image == nullptr ? nullptr : class_from_name(image, name_space, name)) return type;
  }
  return nullptr;
}

Class* Runtime::require_class(std::span<Image* const> images, const char* name_space,
                              const char* name) const {
  if (Class* type = find_class(images, name_space, name)) return type;
  throw Error(HEAPBRIDGE_INVALID_ARGUMENT,
              fmt::format("none of the images has {}.{}: pass those of Java.Interop, Mono.Android and "
                          "Mono.Android.Runtime",
                          name_space, name));
}

std::string Runtime::name_of(Class* type) const {
  const std::string_view name_space = class_get_namespace(type);
  return fmt::format("{}{}{}", name_space, name_space.empty() ? "" : ".", class_get_name(type));
}

}  // namespace heapbridge::mono
