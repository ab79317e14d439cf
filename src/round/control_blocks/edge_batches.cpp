#include "round/control_blocks/edge_batches.h"

#include <algorithm>
#include <array>
#include <string>

#include "jvm/classes.h"

namespace heapbridge::round {
namespace {

void fill_arguments(jvalue* arguments, std::span<const jobject> objects) {
  for (std::size_t i = 0; i < EdgeBatches::kObjectsPerCall; ++i) {
    arguments[i].l = i < objects.size() ? objects[i] : nullptr;
  }
}

}  // namespace

EdgeBatches::EdgeBatches(JNIEnv* env, const PeerInterfaces& interfaces) {
  constexpr const char* kDoing = "setting up heapbridge.android.Edges";
  const jvm::Local type = jvm::optional_class(env, "heapbridge/android/Edges");
  if (!type) return;
  const auto method = [&](const char* name, const std::string& signature) {
    return jvm::checked(env, env->GetStaticMethodID(type.get(), name, signature.c_str()), kDoing);
  };
  const jboolean agrees =
      env->CallStaticBooleanMethod(type.get(), method("open", "(Ljava/lang/Class;Ljava/lang/Class;)Z"),
                                   interfaces.user_peer(), interfaces.peerable());
  if (env->ExceptionCheck() == JNI_TRUE || agrees == JNI_FALSE) {
    env->ExceptionClear();
    return;
  }

  std::string objects;
  for (std::size_t i = 0; i < kObjectsPerCall; ++i) objects += "Ljava/lang/Object;";
  load_ = method("load", "([Ljava/lang/Object;I" + objects + ")V");
  add_ = method("add", "([Ljava/lang/Object;[III)I");
  clear_ = method("clear", "(" + objects + ")V");
  const jvm::Local pairs(env, jvm::checked(env, env->NewIntArray(2 * kEdgesPerCall), kDoing));
  pairs_ = jvm::new_global(env, pairs.get());
  object_class_ = jvm::new_global(env, jvm::require_class(env, "java/lang/Object").get());
  type_ = jvm::new_global(env, type.get());
}

jvm::Local<jobjectArray> EdgeBatches::load(JNIEnv* env, std::span<const jobject> objects) const {
  // With room for a last call that is not full, and after that for a throwable.
  const auto length = static_cast<jsize>(objects.size() + kObjectsPerCall);
  constexpr const char* kDoing = "passing peers to Java";
  jvm::Local nodes(env, jvm::checked(env, env->NewObjectArray(length, object_class_, nullptr), kDoing));
  std::array<jvalue, 2 + kObjectsPerCall> arguments{};
  arguments[0].l = nodes.get();
  for (std::size_t at = 0; at < objects.size(); at += kObjectsPerCall) {
    arguments[1].i = static_cast<jint>(at);
    fill_arguments(&arguments[2], objects.subspan(at));
    env->CallStaticVoidMethodA(type_, load_, arguments.data());
    jvm::check(env, kDoing);
  }
  return nodes;
}

void EdgeBatches::stage(JNIEnv* env, std::span<const graph::Edge> edges) const {
  env->SetIntArrayRegion(pairs_, 0, static_cast<jsize>(2 * edges.size()),
                         reinterpret_cast<const jint*>(edges.data()));
  jvm::check(env, "passing edges to Java");
}

std::size_t EdgeBatches::add(JNIEnv* env, jobjectArray nodes, std::size_t first, std::size_t end) const {
  const std::array<jvalue, 4> arguments{
      {{.l = nodes}, {.l = pairs_}, {.i = static_cast<jint>(first)}, {.i = static_cast<jint>(end)}}};
  const jint stop = env->CallStaticIntMethodA(type_, add_, arguments.data());
  jvm::check(env, "adding edges");
  return static_cast<std::size_t>(stop);
}

void EdgeBatches::rethrow(JNIEnv* env, jobjectArray nodes) {
  constexpr const char* kDoing = "adding an edge";
  const jsize last = env->GetArrayLength(nodes) - 1;
  const jvm::Local thrown(env, static_cast<jthrowable>(env->GetObjectArrayElement(nodes, last)));
  jvm::check(env, kDoing);
  if (!thrown) return;
  env->SetObjectArrayElement(nodes, last, nullptr);
  jvm::check(env, kDoing);
  env->Throw(thrown.get());
  jvm::throw_failure(env, kDoing);
}

void EdgeBatches::clear(JNIEnv* env, std::span<const jobject> sources) const {
  std::array<jvalue, kObjectsPerCall> arguments{};
  fill_arguments(arguments.data(), sources);
  env->CallStaticVoidMethodA(type_, clear_, arguments.data());
  jvm::check(env, "clearing edges");
}

}  // namespace heapbridge::round
