#include "hosts/coreclr/calls/strings.h"

#include "hosts/coreclr/calls/java_api.h"

namespace heapbridge::coreclr {

jvm::Local<> new_string(JNIEnv* env, const jchar* characters, jsize length) {
  return own_result<jobject>(env, env->NewString(characters, length));
}

jsize string_length(JNIEnv* env, jobject object) {
  if (env->IsInstanceOf(object, java_api().of(Kind::kString).type) == JNI_FALSE) return -1;
  return env->GetStringLength(static_cast<jstring>(object));
}

void read_string(JNIEnv* env, jobject string, jsize start, jsize length, void* destination) {
  env->GetStringRegion(static_cast<jstring>(string), start, length, static_cast<jchar*>(destination));
  jvm::check(env, "copying from Java");
}

}  // namespace heapbridge::coreclr
