#include "hosts/coreclr/calls/classes.h"

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {

LoadedClass load_class(JNIEnv* env, const Value& name) {
  const JavaApi& api = java_api();
  const auto found =
      own_result(env, env->CallStaticObjectMethod(api.classes, api.find_class, to_object(env, name).get()));
  auto* type = static_cast<jclass>(found.get());
  const ClassId id = env->CallStaticIntMethod(api.classes, api.id_of_class, type);
  propagate_java_exception(env);

  return {.type = jvm::new_global(env, type), .id = id};
}

}  // namespace heapbridge::coreclr
