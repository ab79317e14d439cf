#include "hosts/coreclr/calls/downcalls.h"

#include <algorithm>
#include <array>

#include "hosts/coreclr/calls/arguments.h"
#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/primitives.h"
#include "hosts/coreclr/calls/receiver.h"
#include "hosts/coreclr/calls/target_cache.h"
#include "hosts/coreclr/peers.h"
#include "jvm/references.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

constinit TargetCache by_arguments;
constinit TargetCache by_parameters;

// Java picks the overload, from the arguments themselves and from which of them were primitives.
Target resolve(JNIEnv* env, const CallShape& shape, const Value& receiver, std::span<const Value> arguments) {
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
      own_result(env, env->CallStaticObjectMethod(
                          java_api().target, java_api().resolve, static_cast<jint>(shape.operation),
                          to_object(env, receiver).get(), name.get(), objects.get(), primitive.get()));
  return read_target(env, resolved.get());
}

// In these three, `type` is null for an instance's member, and an exception is left pending.

[[gnu::always_inline]] inline jvalue invoke(JNIEnv* env, const Target& target, jclass type, jobject object,
                                            const jvalue* arguments) {
  if (target.result == Kind::kVoid) {
    type != nullptr ? env->CallStaticVoidMethodA(type, target.method, arguments)
                    : env->CallVoidMethodA(object, target.method, arguments);
    return {};
  }
  return visit_kind(target.result, [&](auto functions) {
    return to_jvalue(type != nullptr ? (env->*functions.call_static)(type, target.method, arguments)
                                     : (env->*functions.call)(object, target.method, arguments));
  });
}

jvalue get_field(JNIEnv* env, const Target& target, jclass type, jobject object) {
  return visit_kind(target.result, [&](auto functions) {
    return to_jvalue(type != nullptr ? (env->*functions.get_static)(type, target.field)
                                     : (env->*functions.get_field)(object, target.field));
  });
}

void set_field(JNIEnv* env, const Target& target, jclass type, jobject object, jvalue value) {
  visit_kind(target.parameters[0].kind, [&]<typename F>(F functions) {
    const auto typed = from_jvalue<typename F::Type>(value);
    type != nullptr ? (env->*functions.set_static)(type, target.field, typed)
                    : (env->*functions.set_field)(object, target.field, typed);
  });
}

[[gnu::always_inline]] inline Value perform(JNIEnv* env, const Target& target, const Value& receiver,
                                            std::span<const Value> arguments, Kind wanted) {
  pace_call(env, &target);
  const Receiver object(env, target, receiver);
  auto* type = object.get() != nullptr ? nullptr : static_cast<jclass>(target.owner.type);

  JavaArguments converted(env);
  converted.convert(target, arguments);
  if (target.trampoline != nullptr) [[unlikely]] {
    converted.append_receiver(target, object.get());
    type = target.trampoline;
  }

  jvalue result{.j = 0};
  switch (target.operation) {
    case Operation::kCallStatic:
    case Operation::kCallInstance:
    case Operation::kCallSuper:
      result = invoke(env, target, type, object.get(), converted.data());
      break;
    case Operation::kConstruct:
      result.l = env->NewObjectA(type, target.method, converted.data());
      break;
    case Operation::kGetStatic:
    case Operation::kGetInstance:
      result = get_field(env, target, type, object.get());
      break;
    case Operation::kSetStatic:
    case Operation::kSetInstance:
      set_field(env, target, type, object.get(), *converted.data());
      break;
  }
  converted.finish();
  // HotSpot returns zero from a call that throws. -Xcheck:jni insists on being asked all the same.
  const bool may_have_thrown = result.j == 0 || java_api().checks_jni;
  if (may_have_thrown && env->ExceptionCheck() == JNI_TRUE) [[unlikely]] {
    object.explain_failure(env, receiver);
    throw PendingJavaException();
  }
  if (target.result < Kind::kObject) return widened(target.result, result.j, wanted);
  if (target.operation == Operation::kConstruct && target.result == Kind::kObject &&
      wanted == Kind::kObject) {
    return wrap(env, jvm::Local<>(env, result.l).get(), receiver.class_id);
  }
  return from_java(env, result.l, wanted);
}

}  // namespace

Value call_java(JNIEnv* env, Operation operation, Value& receiver, std::u16string_view name,
                std::span<Value> arguments, Kind wanted) {
  if (arguments.size() > kMaxArguments) throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "too many arguments");

  std::array<std::int32_t, kMaxArguments + 1> types;
  types[0] = overload_type(env, receiver);
  for (size_t i = 0; i < arguments.size(); ++i) types[i + 1] = overload_type(env, arguments[i]);
  const CallShape shape{.operation = operation, .name = name, .types = {types.data(), arguments.size() + 1}};
  const Target* target = by_arguments.find(shape);
  if (target == nullptr) target = &by_arguments.add(shape, resolve(env, shape, receiver, arguments));
  return perform(env, *target, receiver, arguments, wanted);
}

Value look_up(JNIEnv* env, const Value& type, std::u16string_view key, const Value& name,
              const Value& parameter_types, const Target*& found) {
  const JavaApi& api = java_api();
  const auto resolved = own_result(
      env, env->CallStaticObjectMethod(api.target, api.look_up, to_object(env, type).get(),
                                       to_object(env, name).get(), to_object(env, parameter_types).get()));
  // Targets are never freed, so a program that repeats a look-up must not get a new one each time.
  const CallShape shape{.operation = {}, .name = key, .types = {&type.class_id, 1}};
  found = by_parameters.find(shape);
  if (found == nullptr) found = &by_parameters.add(shape, read_target(env, resolved.get()));
  auto signature = own_result(env, env->CallObjectMethodA(resolved.get(), api.target_signature, nullptr));
  return from_java(env, signature.release(), Kind::kString);
}

Value call_target(JNIEnv* env, const Target& target, const Value& type, std::span<const Value> arguments,
                  Kind wanted) {
  const bool on_instance = target.operation == Operation::kCallInstance;
  if (on_instance && arguments.empty()) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "the first argument must be the receiver");
  }
  return perform(env, target, on_instance ? arguments[0] : type, arguments.subspan(on_instance ? 1 : 0),
                 wanted);
}

}  // namespace heapbridge::coreclr
