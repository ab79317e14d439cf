#include "hosts/coreclr/calls/buffers.h"

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {

Value new_buffer(JNIEnv* env, void* memory, jint capacity, round::Handle owner) {
  const auto buffer = own_result(env, env->NewDirectByteBuffer(memory, capacity));
  // The JDK keeps the owner of a buffer's memory in this field, and passes it on to slices and views. A
  // Cleaner would need no private field, but would hold the owner from a root, where rounds and pacing see it
  // as live.
  const jvm::Local type(env, env->GetObjectClass(buffer.get()));
  jfieldID attachment = jvm::checked(env, env->GetFieldID(type.get(), "att", "Ljava/lang/Object;"),
                                     "finding where this JDK keeps the owner of a direct buffer");
  env->SetObjectField(buffer.get(), attachment, peer_object(env, owner).get());
  return wrap(env, buffer.get(), kUnknownClass);
}

}  // namespace heapbridge::coreclr
