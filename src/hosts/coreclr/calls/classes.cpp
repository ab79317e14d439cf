#include "hosts/coreclr/calls/classes.h"

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {

LoadedClass load_class(JNIEnv* env, const Value& name) {
  const JavaApi& api = java_api();
  const auto found =
      own_result(env, env->CallStaticObjectMethod(api.classes, api.find_class, to_object(env, name).get()));
  auto* type = static_cast<jclass>(found.get());
  const ClassId id = env->CallStaticIntMethod(api.classes, api.id_of_class, type);
  propagate_java_exception(env);

  jfieldID handle_field = nullptr;
  if (env->IsAssignableFrom(type, api.of(Kind::kHolder).type) == JNI_TRUE) {
    handle_field = env->GetFieldID(type, "heapbridgeHandle", "J");
    propagate_java_exception(env);
  }
  return {.type = jvm::new_global(env, type), .handle_field = handle_field, .id = id};
}

Value create_holder(JNIEnv* env, const LoadedClass& holder_class) {
  pace_call(env, holder_class.type);
  const auto object = own_result(env, env->AllocObject(holder_class.type));
  const NewPeer peer = add_peer(env, object.get(), round::Kind::kHolder);
  env->SetLongField(object.get(), holder_class.handle_field, static_cast<jlong>(peer.handle));
  return new_peer_value(peer, holder_class.id);
}

}  // namespace heapbridge::coreclr
