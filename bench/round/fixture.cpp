#include "fixture.h"

#include <heapbridge/heapbridge.h>

#include <array>
#include <stdexcept>
#include <string>

namespace heapbridge::bench {

void verify(bool condition, const char* what) {
  if (!condition) throw std::runtime_error(std::string("not true: ") + what + ". " + heapbridge_last_error());
}

JNIEnv* start_jvm() {
  const std::array class_path{HEAPBRIDGE_BENCH_JAR};
  const std::array arguments{"-Xms512m", "-Xmx512m", "-XX:+UseG1GC", "-XX:-ExplicitGCInvokesConcurrent"};
  const heapbridge_jvm_options options{.java_home = nullptr,
                                       .class_path = class_path.data(),
                                       .class_path_count = class_path.size(),
                                       .arguments = arguments.data(),
                                       .argument_count = arguments.size()};
  JavaVM* vm = nullptr;
  JNIEnv* env = nullptr;
  verify(heapbridge_jvm_start(&options, &vm) == HEAPBRIDGE_OK &&
             heapbridge_jvm_attach(vm, &env) == HEAPBRIDGE_OK,
         "the JVM started");
  return env;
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
