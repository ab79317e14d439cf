#include "hosts/coreclr/calls/arguments.h"

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

#include "hosts/coreclr/calls/array_changes.h"
#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/primitives.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

[[noreturn]] void throw_misfit() {
  throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "an argument is not of its parameter's type");
}

jvm::Local<> resolve_stand_in(JNIEnv* env, const Value& value, const Parameter& parameter) {
  jvm::Local<> resolved =
      own_result(env, env->CallStaticObjectMethod(java_api().stand_in, java_api().resolve_stand_in,
                                                  to_object(env, value).get(), parameter.type));
  // StandIn.resolveIfFits answers a misfit with the stand-in itself.
  if (resolved && env->IsInstanceOf(resolved.get(), java_api().stand_in) == JNI_TRUE) throw_misfit();
  return resolved;
}

// A C# byte, unlike a Java one, is never negative. Boxing it on its way into an int... would make it so.
// Returns nothing if there is no such byte.
std::vector<Value> widen_bytes(JNIEnv* env, std::span<const Value> rest, const Parameter& array) {
  const auto would_turn_negative = [](const Value& value) {
    return value.kind == Kind::kByte && value.bits > INT8_MAX;
  };
  if (std::ranges::none_of(rest, would_turn_negative)) return {};
  std::vector values(rest.begin(), rest.end());
  for (const Kind wider : {Kind::kShort, Kind::kInt, Kind::kLong, Kind::kFloat, Kind::kDouble}) {
    if (env->IsSameObject(java_api().of(array_of(wider)).type, array.type) == JNI_FALSE) continue;
    for (Value& value : values) widen(value, wider);
  }
  return values;
}

}  // namespace

void check_fit(JNIEnv* env, jobject object, std::int32_t type, const Parameter& parameter) {
  if (env->IsInstanceOf(object, static_cast<jclass>(parameter.type)) == JNI_FALSE) throw_misfit();
  // A weak reference that has turned null passes for anything, and proves nothing. Store only once, or
  // threads that pass different classes would fight over the cache line.
  const std::atomic_ref accepted(parameter.accepted);
  if (type != kUnknownClass && accepted.load(std::memory_order_relaxed) == kUnknownClass &&
      env->IsSameObject(object, nullptr) == JNI_FALSE) {
    accepted.store(type, std::memory_order_relaxed);
  }
}

jvm::Local<> to_parameter(JNIEnv* env, const Value& value, const Parameter& parameter) {
  jvm::Local<> object =
      value.kind == Kind::kStandIn ? resolve_stand_in(env, value, parameter) : to_object(env, value);
  require_fit(env, object.get(), value, parameter);
  return object;
}

// Such as an int[] for an int..., which must be passed like any other array for its changes to come back.
bool JavaArguments::ends_in_primitive_array(const Target& target, std::span<const Value> arguments) const {
  return arguments.size() == target.parameters.size() && arguments.back().is_writable &&
         env_->IsSameObject(java_api().of(arguments.back().kind).type, target.parameters.back().type) ==
             JNI_TRUE;
}

void JavaArguments::make_room(const Target& target, size_t fixed, size_t given) {
  if (given < fixed || (given > fixed && !target.packs)) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "the number of arguments is wrong");
  }
  if (fixed <= kSpareLocals) return;
  env_->EnsureLocalCapacity(static_cast<jint>(fixed + kSpareLocals));
  propagate_java_exception(env_);
}

jvalue JavaArguments::convert(const Value& value, const Parameter& parameter) {
  if (parameter.kind == Kind::kObject) {
    return {.l = value.is_writable ? convert_writable(value, parameter)
                                   : keep(to_parameter(env_, value, parameter))};
  }
  if (value.kind != Kind::kStandIn) return {.j = to_primitive(env_, value, parameter.kind)};
  const jvm::Local<> box = resolve_stand_in(env_, value, parameter);
  return {.j = to_primitive(env_, reference_value(box.get()), parameter.kind)};
}

jobject JavaArguments::convert_writable(const Value& array, const Parameter& parameter) {
  // An array that is passed twice is one array in Java too.
  for (const auto& [local, other, before] : all_kept()) {
    if (other != nullptr && other->data == array.data && other->length == array.length &&
        other->kind == array.kind) {
      require_fit(env_, local, array, parameter);
      return local;
    }
  }
  // Java's copy is made from the snapshot, so that they agree even if another thread is writing to the array.
  const size_t size = static_cast<size_t>(array.length) * size_of(element_of(array.kind));
  Snapshot before = std::make_unique_for_overwrite<Snapshot::element_type[]>(size);
  std::copy_n(static_cast<const std::byte*>(array.data), size, before.get());
  Value snapshot = array;
  snapshot.data = before.get();
  jvm::Local<> copy = to_parameter(env_, snapshot, parameter);
  has_writable_ = true;
  return keep(std::move(copy), &array, std::move(before));
}

void JavaArguments::copy_back() const {
  const jvm::PendingExceptionScope pending(env_);
  for (const auto& [local, array, before] : all_kept()) {
    if (array == nullptr) continue;
    read_changes(env_, local, element_of(array->kind), array->length, before, const_cast<void*>(array->data));
  }
}

jobject JavaArguments::pack(std::span<const Value> rest, const Parameter& parameter) {
  const std::vector<Value> widened = widen_bytes(env_, rest, parameter);
  if (!widened.empty()) rest = widened;
  return keep(
      own_result(env_, env_->CallStaticObjectMethod(java_api().loose_array, java_api().pack_varargs,
                                                    parameter.type, to_object_array(env_, rest).get())));
}

}  // namespace heapbridge::coreclr
