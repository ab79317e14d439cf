#include "fixture.h"

#include <stdexcept>
#include <string>

namespace heapbridge::bench {

void verify(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(std::string("not true: ") + what);
}

jobjectArray make_objects(JNIEnv* env, const Shape& shape, jclass type,
                          const std::function<void(jobject)>& adopt) {
  jobjectArray held = env->NewObjectArray(static_cast<jsize>(shape.component_count), type, nullptr);
  for (std::uint32_t peer = 0; peer < shape.peer_count(); ++peer) {
    jobject object = env->AllocObject(type);
    adopt(object);
    if (shape.survives(peer))
      env->SetObjectArrayElement(held, static_cast<jsize>(peer / shape.component_size), object);
    env->DeleteLocalRef(object);
  }
  return held;
}

}  // namespace heapbridge::bench
