#include "hosts/coreclr/calls/downcalls.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/primitives.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

constinit TargetCache targets;

Target read_target(JNIEnv* env, jobject resolved) {
  const JavaApi& api = java_api();
  const jvm::Local kinds_array(env, static_cast<jbyteArray>(env->GetObjectField(resolved, api.target_kinds)));
  const jsize count = env->GetArrayLength(kinds_array.get());
  std::vector<Kind> kinds(static_cast<size_t>(count));
  env->GetByteArrayRegion(kinds_array.get(), 0, count, reinterpret_cast<jbyte*>(kinds.data()));
  propagate_java_exception(env);

  const jvm::Local executable(env, env->GetObjectField(resolved, api.target_executable));
  jmethodID method = env->FromReflectedMethod(executable.get());
  propagate_java_exception(env);

  const jvm::Local element_class(env, env->GetObjectField(resolved, api.target_varargs));
  jweak varargs = element_class ? env->NewWeakGlobalRef(element_class.get()) : nullptr;
  propagate_java_exception(env);

  const jvm::Local trampoline(env, static_cast<jclass>(env->GetObjectField(resolved, api.target_trampoline)));
  return {.method = method,
          .result = kinds[0],
          .parameters = {kinds.begin() + 1, kinds.end()},
          .varargs = varargs,
          .trampoline = trampoline ? jvm::new_global(env, trampoline.get()) : nullptr};
}

// Java picks the overload, from the arguments themselves and from which of them were primitives.
Target resolve(JNIEnv* env, const CallShape& shape, jobject receiver, std::span<const Value> arguments) {
  const auto count = static_cast<jsize>(arguments.size());
  std::array<jboolean, kMaxArguments> flags{};
  std::ranges::transform(arguments, flags.begin(),
                         [](const Value& value) { return is_primitive(value.kind); });
  const auto primitive = own_result(env, env->NewBooleanArray(count));
  env->SetBooleanArrayRegion(primitive.get(), 0, count, flags.data());
  propagate_java_exception(env);

  const auto objects = to_object_array(env, arguments);
  const auto name = own_result(env, env->NewString(reinterpret_cast<const jchar*>(shape.name.data()),
                                                   static_cast<jsize>(shape.name.size())));
  const auto resolved =
      own_result(env, env->CallStaticObjectMethod(java_api().target, java_api().resolve,
                                                  static_cast<jint>(shape.operation), receiver, name.get(),
                                                  objects.get(), primitive.get()));
  return read_target(env, resolved.get());
}

// A call's arguments as JNI takes them. Deleting each local reference is cheaper than a local frame.
class JavaArguments {
 public:
  // Leaves the arrays uninitialized: a call usually touches only their first few elements.
  explicit JavaArguments(JNIEnv* env) : env_(env) {}
  JavaArguments(const JavaArguments&) = delete;
  JavaArguments& operator=(const JavaArguments&) = delete;
  ~JavaArguments() {
    for (jobject local : std::span(locals_).first(local_count_)) env_->DeleteLocalRef(local);
  }

  void convert(const Target& target, std::span<const Value> arguments) {
    if (arguments.size() > kSpareLocals) {
      env_->EnsureLocalCapacity(static_cast<jint>(arguments.size() + kSpareLocals));
      propagate_java_exception(env_);
    }
    const size_t fixed = target.parameters.size();
    for (size_t i = 0; i < fixed; ++i) {
      if (const Kind kind = target.parameters[i]; kind == Kind::kObject) {
        values_[i].l = keep(to_object(env_, arguments[i]));
      } else {
        values_[i].j = arguments[i].kind == kind ? arguments[i].bits : to_primitive(env_, arguments[i], kind);
      }
    }
    if (target.varargs != nullptr) {
      const auto rest = to_object_array(env_, arguments.subspan(fixed));
      values_[fixed].l =
          keep(own_result(env_, env_->CallStaticObjectMethod(java_api().target, java_api().pack_varargs,
                                                             target.varargs, rest.get())));
    }
  }

  void append_receiver(const Target& target, jobject receiver) {
    values_[target.parameters.size() + (target.varargs != nullptr ? 1 : 0)].l = receiver;
  }

  [[nodiscard]] const jvalue* data() const { return values_.data(); }

 private:
  static constexpr size_t kSpareLocals = 8;  // Half of what JNI guarantees.

  jobject keep(jvm::Local<> local) { return locals_[local_count_++] = local.release(); }

  JNIEnv* env_;
  size_t local_count_ = 0;
  std::array<jvalue, kMaxArguments> values_;
  std::array<jobject, kMaxArguments> locals_;
};

// `type` is null for an instance method. Leaves an exception pending.
Value invoke(JNIEnv* env, const Target& target, jclass type, jobject object, const jvalue* arguments) {
  jmethodID method = target.method;
  if (target.result == Kind::kObject) {
    return reference_value(type != nullptr ? env->CallStaticObjectMethodA(type, method, arguments)
                                           : env->CallObjectMethodA(object, method, arguments));
  }
  if (target.result == Kind::kVoid) {
    type != nullptr ? env->CallStaticVoidMethodA(type, method, arguments)
                    : env->CallVoidMethodA(object, method, arguments);
    return {};
  }
  return primitive_value(target.result, visit_primitive(target.result, [&](auto functions) {
                           return to_bits(type != nullptr
                                              ? (env->*functions.call_static)(type, method, arguments)
                                              : (env->*functions.call)(object, method, arguments));
                         }));
}

}  // namespace

Value call_java(JNIEnv* env, Operation operation, const Value& receiver, std::u16string_view name,
                std::span<const Value> arguments, Kind wanted) {
  if (arguments.size() > kMaxArguments) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "too many arguments");

  const bool on_instance = operation == Operation::kCallInstance;
  const jvm::Local<> object = on_instance ? peer_object(env, receiver.handle) : jvm::Local<>(env, nullptr);
  auto* type = on_instance ? nullptr : static_cast<jclass>(receiver.reference);

  std::array<std::int32_t, kMaxArguments + 1> types;
  types[0] = overload_type(env, receiver);
  for (size_t i = 0; i < arguments.size(); ++i) types[i + 1] = overload_type(env, arguments[i]);
  const CallShape shape{.operation = operation, .name = name, .types = {types.data(), arguments.size() + 1}};
  const Target* target = targets.find(shape);
  if (target == nullptr) {
    target = &targets.add(shape, resolve(env, shape, on_instance ? object.get() : type, arguments));
  }

  pace_call(env, target);
  JavaArguments converted(env);
  converted.convert(*target, arguments);
  if (operation == Operation::kConstruct) {
    const auto created = own_result(env, env->NewObjectA(type, target->method, converted.data()));
    return wrap(env, created.get(), receiver.class_id);
  }
  if (target->trampoline != nullptr) [[unlikely]] {
    converted.append_receiver(*target, object.get());
    type = target->trampoline;
  }
  const Value result = invoke(env, *target, type, object.get(), converted.data());
  propagate_java_exception(env);
  return result.kind == wanted ? result : from_java(env, result, wanted);
}

}  // namespace heapbridge::coreclr
