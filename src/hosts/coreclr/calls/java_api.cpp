#include "hosts/coreclr/calls/java_api.h"

#include <fmt/format.h>

#include <string>

#include "jvm/references.h"

namespace heapbridge::coreclr {
namespace {

constexpr JavaApi& api = loaded_java_api;

// A class that stays loaded, and its members.
class Members {
 public:
  Members(JNIEnv* env, const std::string& name)
      : env_(env),
        doing_(fmt::format("loading {} (is heapbridge.jar from the same build as this library?)", name)),
        type_(jvm::new_global(env, jvm::Local(env, found(env->FindClass(name.c_str()))).get())) {}

  [[nodiscard]] jclass type() const { return type_; }
  jmethodID method(const char* name, const char* signature) const {
    return found(env_->GetMethodID(type_, name, signature));
  }
  jmethodID static_method(const char* name, const char* signature) const {
    return found(env_->GetStaticMethodID(type_, name, signature));
  }
  jfieldID field(const char* name, const char* signature) const {
    return found(env_->GetFieldID(type_, name, signature));
  }

 private:
  template <typename T>
  T found(T result) const {
    return jvm::checked(env_, result, doing_.c_str());
  }

  JNIEnv* env_;
  std::string doing_;
  jclass type_;
};

void load_primitive(JNIEnv* env, Kind kind, const char* box_name, const char* descriptor) {
  const Members box(env, fmt::format("java/lang/{}", box_name));
  const std::string value_of = fmt::format("({})Ljava/lang/{};", descriptor, box_name);
  api.kinds[static_cast<size_t>(kind)] = {.type = box.type(),
                                          .value_of = box.static_method("valueOf", value_of.c_str()),
                                          .value = box.field("value", descriptor)};
  api.kinds[static_cast<size_t>(array_of(kind))].type = Members(env, fmt::format("[{}", descriptor)).type();
}

void load_values(JNIEnv* env) {
  load_primitive(env, Kind::kBoolean, "Boolean", "Z");
  load_primitive(env, Kind::kByte, "Byte", "B");
  load_primitive(env, Kind::kChar, "Character", "C");
  load_primitive(env, Kind::kShort, "Short", "S");
  load_primitive(env, Kind::kInt, "Integer", "I");
  load_primitive(env, Kind::kLong, "Long", "J");
  load_primitive(env, Kind::kFloat, "Float", "F");
  load_primitive(env, Kind::kDouble, "Double", "D");
  api.kinds[static_cast<size_t>(Kind::kString)].type = Members(env, "java/lang/String").type();
  api.kinds[static_cast<size_t>(kStringArray)].type = Members(env, "[Ljava/lang/Object;").type();
  api.kinds[static_cast<size_t>(kObjectArray)] = api.of(kStringArray);
  api.object = Members(env, "java/lang/Object").type();

  const Members holder(env, "heapbridge/calls/DotNetHolder");
  api.kinds[static_cast<size_t>(Kind::kHolder)].type = holder.type();
  api.holder_handle = holder.method("heapbridgeHandle", "()J");
}

void load_reflection(JNIEnv* env) {
  api.class_name = Members(env, "java/lang/Class").method("getName", "()Ljava/lang/String;");

  const Members classes(env, "heapbridge/calls/Classes");
  api.classes = classes.type();
  api.find_class = classes.static_method("find", "(Ljava/lang/String;)Ljava/lang/Class;");
  api.id_of_class = classes.static_method("idOf", "(Ljava/lang/Class;)I");
  api.classify = classes.static_method("classify", "(Ljava/lang/Object;)J");

  const Members target(env, "heapbridge/calls/Target");
  api.target = target.type();
  api.resolve = target.static_method(
      "resolve", "(ILjava/lang/Object;Ljava/lang/String;[Ljava/lang/Object;[Z)Lheapbridge/calls/Target;");
  api.look_up = target.static_method(
      "lookUp", "(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/String;)Lheapbridge/calls/Target;");
  api.target_signature = target.method("signature", "()Ljava/lang/String;");
  api.target_operation = target.field("operation", "I");
  api.target_member = target.field("member", "Ljava/lang/reflect/Member;");
  api.target_owner = target.field("owner", "Ljava/lang/Class;");
  api.target_parameters = target.field("parameters", "[Ljava/lang/Class;");
  api.target_kinds = target.field("kinds", "[B");
  api.target_packs = target.field("packs", "Z");
  api.target_trampoline = target.field("trampoline", "Ljava/lang/Class;");

  const Members stand_in(env, "heapbridge/calls/StandIn");
  api.stand_in = stand_in.type();
  api.resolve_stand_in = stand_in.static_method(
      "resolveIfFits", "(Lheapbridge/calls/StandIn;Ljava/lang/Class;)Ljava/lang/Object;");
  api.type_id_of_stand_in = classes.static_method("typeIdOf", "(Lheapbridge/calls/StandIn;)I");

  const Members loose_array(env, "heapbridge/calls/LooseArray");
  api.loose_array = loose_array.type();
  api.pack_varargs =
      loose_array.static_method("pack", "(Ljava/lang/Class;[Ljava/lang/Object;)Ljava/lang/Object;");
  api.store_stand_in =
      loose_array.static_method("store", "([Ljava/lang/Object;ILheapbridge/calls/StandIn;)V");
}

void load_throwables(JNIEnv* env) {
  const Members throwable(env, "java/lang/Throwable");
  api.throwable_message = throwable.method("getMessage", "()Ljava/lang/String;");
  api.throwable_cause = throwable.method("getCause", "()Ljava/lang/Throwable;");
  api.stack_overflow_error = Members(env, "java/lang/StackOverflowError").type();
  api.out_of_memory_error = Members(env, "java/lang/OutOfMemoryError").type();
  api.illegal_state_exception = Members(env, "java/lang/IllegalStateException").type();

  const Members dotnet_exception(env, "heapbridge/DotNetException");
  api.dotnet_exception = dotnet_exception.type();
  api.dotnet_exception_carrier = dotnet_exception.field("carrier", "Ljava/lang/Object;");
}

// Only then does each critical section get a guarded copy of its own.
bool checks_jni(JNIEnv* env) {
  const jvm::Local array(env, jvm::checked(env, env->NewIntArray(1), "probing the JVM"));
  void* first = env->GetPrimitiveArrayCritical(array.get(), nullptr);
  void* second = env->GetPrimitiveArrayCritical(array.get(), nullptr);
  if (second != nullptr) env->ReleasePrimitiveArrayCritical(array.get(), second, JNI_ABORT);
  if (first != nullptr) env->ReleasePrimitiveArrayCritical(array.get(), first, JNI_ABORT);
  return first != second;
}

}  // namespace

void load_java_api(JavaVM* vm, JNIEnv* env) {
  api.vm = vm;
  api.checks_jni = checks_jni(env);
  load_values(env);
  load_reflection(env);
  load_throwables(env);
}

}  // namespace heapbridge::coreclr
