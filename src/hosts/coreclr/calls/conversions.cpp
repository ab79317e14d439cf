#include "hosts/coreclr/calls/conversions.h"

#include <cstring>
#include <utility>

#include "hosts/coreclr/calls/arrays.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/primitives.h"
#include "hosts/coreclr/calls/strings.h"
#include "hosts/coreclr/peers.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

struct Classification {
  Kind kind;  // A primitive for its box, or kString, kHolder or kObject.
  ClassId class_id;
};

Classification classify(JNIEnv* env, jobject object) {
  const jvalue argument{.l = object};
  const jlong packed = env->CallStaticLongMethodA(java_api().classes, java_api().classify, &argument);
  propagate_java_exception(env);
  return {.kind = static_cast<Kind>(packed >> 32), .class_id = static_cast<ClassId>(packed)};
}

jobject box(JNIEnv* env, const Value& value) {
  const JavaApi::KindClass& box_class = java_api().of(value.kind);
  const jvalue argument{.j = value.bits};
  return env->CallStaticObjectMethodA(box_class.type, box_class.value_of, &argument);
}

std::int64_t unbox(JNIEnv* env, jobject object, Kind kind) {
  return visit_primitive(kind, [&](auto functions) {
    return to_bits((env->*functions.get_field)(object, java_api().of(kind).value));
  });
}

jobject copy_array_in(JNIEnv* env, const Value& value) {
  return visit_primitive(element_of(value.kind), [&]<typename F>(F functions) -> jobject {
    auto* array = (env->*functions.new_array)(value.length);
    if (array != nullptr) {
      (env->*functions.write_array)(array, 0, value.length, static_cast<const typename F::Type*>(value.data));
    }
    return array;
  });
}

jvm::Local<> copy_strings_in(JNIEnv* env, const Value& value) {
  auto array = own_result(env, env->NewObjectArray(value.length, java_api().of(Kind::kString).type, nullptr));
  const auto* next = static_cast<const jchar*>(value.data);
  for (jsize index = 0; index < value.length; ++index) {
    jsize length = 0;
    std::memcpy(&length, next, sizeof(length));
    next += sizeof(length) / sizeof(*next);
    if (length < 0) continue;
    env->SetObjectArrayElement(array.get(), index, new_string(env, next, length).get());
    propagate_java_exception(env);
    next += length;
  }
  return {env, array.release()};
}

// A downcall was paced before it began. Nothing paces a Java loop that calls .NET, except its arguments.
enum class Source : bool { kResult, kUpcall };

// Checking is cheaper than asking Java, and the caller is usually right about what it will get. A wrapper's
// class is left unknown until a call by name needs it.
Classification classify(JNIEnv* env, jobject object, Kind wanted) {
  const auto is_a = [&](Kind kind) {
    return java_api().of(kind).type != nullptr &&
           env->IsInstanceOf(object, java_api().of(kind).type) == JNI_TRUE;
  };
  if (wanted == Kind::kObject)
    return {.kind = is_a(Kind::kHolder) ? Kind::kHolder : wanted, .class_id = kUnknownClass};
  return is_a(wanted) ? Classification{.kind = wanted, .class_id = kUnknownClass} : classify(env, object);
}

// What managed code will take() in a second step.
Value hand_over(JNIEnv* env, jvm::Local<>& object, Kind kind) {
  Value value(kind);
  if (kind == Kind::kHolder) {
    value.bits = env->CallLongMethodA(object.get(), java_api().holder_handle, nullptr);
    propagate_java_exception(env);
    value.cell = find_cell(value.handle);
  } else if (kind == Kind::kString) {
    value.length = env->GetStringLength(static_cast<jstring>(object.get()));
  } else {
    value.length = env->GetArrayLength(static_cast<jarray>(object.get()));
  }
  value.reference = object.release();
  return value;
}

Value from_object(JNIEnv* env, jobject reference, Kind wanted, Source source) {
  jvm::Local<> object(env, reference);
  if (!object) return Value(Kind::kNull);
  if (wanted == Kind::kVoid) return {};
  const auto [kind, class_id] = classify(env, reference, wanted);
  if (is_primitive(kind)) return widened(kind, unbox(env, reference, kind), wanted);
  if (kind != Kind::kObject) return hand_over(env, object, kind);
  static constexpr char kAnyUpcall = 0;
  if (source == Source::kUpcall) pace_call(env, &kAnyUpcall);
  return wrap(env, reference, class_id);
}

}  // namespace

jvm::Local<> to_object(JNIEnv* env, const Value& value) {
  if (value.kind == Kind::kObject || value.kind == Kind::kStandIn) return peer_object(env, value.handle);
  if (value.kind == Kind::kReference) return {env, env->NewLocalRef(value.reference)};
  if (value.kind == Kind::kString) {
    return new_string(env, static_cast<const jchar*>(value.data), value.length);
  }
  if (is_primitive(value.kind)) return own_result(env, box(env, value));
  if (value.kind == kStringArray) return copy_strings_in(env, value);
  if (is_array(value.kind)) return own_result(env, copy_array_in(env, value));
  return {env, nullptr};
}

jvm::Local<jobjectArray> to_object_array(JNIEnv* env, std::span<const Value> values) {
  auto array =
      own_result(env, env->NewObjectArray(static_cast<jsize>(values.size()), java_api().object, nullptr));
  for (jsize index = 0; const Value& value : values) {
    env->SetObjectArrayElement(array.get(), index++, to_object(env, value).get());
    propagate_java_exception(env);
  }
  return array;
}

std::int64_t to_primitive(JNIEnv* env, Value value, Kind kind) {
  if (value.kind == Kind::kObject || value.kind == Kind::kReference) {
    const jvm::Local<> object = to_object(env, value);
    if (const Kind boxed = classify(env, object.get()).kind; is_primitive(boxed)) {
      value = primitive_value(boxed, unbox(env, object.get(), boxed));
    }
  }
  if (!widen(value, kind)) {
    throw Error(HEAPBRIDGE_INVALID_ARGUMENT,
                "the .NET value does not fit the primitive type that Java expects");
  }
  return value.bits;
}

std::int32_t find_overload_type(JNIEnv* env, Value& value) {
  const jvm::Local<> object = to_object(env, value);
  if (value.kind != Kind::kStandIn) return value.class_id = classify(env, object.get()).class_id;
  const jint id = env->CallStaticIntMethod(java_api().classes, java_api().type_id_of_stand_in, object.get());
  propagate_java_exception(env);
  return id;
}

Value wrap(JNIEnv* env, jobject object, ClassId class_id) {
  return new_peer_value(add_peer(env, object, round::Kind::kWrapper), class_id);
}

Value from_java(JNIEnv* env, jobject reference, Kind wanted) {
  return from_object(env, reference, wanted, Source::kResult);
}

Value from_upcall(JNIEnv* env, Value value, Kind wanted) {
  return value.kind == Kind::kReference ? from_object(env, value.reference, wanted, Source::kUpcall)
                                        : widened(value.kind, value.bits, wanted);
}

void take(JNIEnv* env, Value& value, void* destination) {
  const jvm::Local<> object(env, std::exchange(value.reference, nullptr));
  if (value.kind == Kind::kHolder) {
    rescue_peer(env, value.handle);
    return;
  }
  if (value.kind == Kind::kString) {
    read_string(env, object.get(), 0, value.length, destination);
  } else {
    read_array(env, object.get(), element_of(value.kind), 0, value.length, destination);
  }
}

void discard(JNIEnv* env, Value& value) noexcept {
  if (value.kind == Kind::kObject) abandon_peer(value.handle);
  if (value.reference != nullptr) env->DeleteLocalRef(value.reference);
  value = {};
}

}  // namespace heapbridge::coreclr
