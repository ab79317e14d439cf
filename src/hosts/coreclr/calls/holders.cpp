#include "hosts/coreclr/calls/holders.h"

#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {
namespace {

jfieldID optional_field(JNIEnv* env, jclass type, const char* name, const char* signature) {
  jfieldID field = env->GetFieldID(type, name, signature);
  if (field == nullptr) env->ExceptionClear();
  return field;
}

}  // namespace

void inspect_holder_class(JNIEnv* env, HolderClass& holder_class) {
  holder_class.handle_field = optional_field(env, holder_class.type, "heapbridgeHandle", "J");
  holder_class.original_field =
      optional_field(env, holder_class.type, "heapbridgeOriginal", "Ljava/lang/Object;");
  const jvm::Local superclass(env, env->GetSuperclass(holder_class.type));
  holder_class.has_superclass = env->IsSameObject(superclass.get(), java_api().object) == JNI_FALSE;
}

Value create_holder(JNIEnv* env, const HolderClass& holder_class, jobject constructed_by_java) {
  pace_call(env, holder_class.type);
  const jvm::Local object(env, constructed_by_java != nullptr ? env->NewLocalRef(constructed_by_java)
                                                              : env->AllocObject(holder_class.type));
  if (!object) propagate_java_exception(env);
  const NewPeer peer = add_peer(env, object.get(), round::Kind::kHolder);
  if (constructed_by_java == nullptr) {
    env->SetLongField(object.get(), holder_class.handle_field, static_cast<jlong>(peer.handle));
  }
  if (holder_class.original_field != nullptr) {
    env->SetObjectField(object.get(), holder_class.original_field, object.get());
  }
  return new_peer_value(peer, holder_class.id);
}

}  // namespace heapbridge::coreclr
