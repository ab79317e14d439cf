// JNI has a copy of each function for each type. This picks the right one from a Kind.
#pragma once

#include <jni.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hosts/coreclr/calls/value.h"

namespace heapbridge::coreclr {

template <typename T>
struct MemberFunctions {
  using Type = T;

  T (JNIEnv::*call)(jobject, jmethodID, const jvalue*);
  T (JNIEnv::*call_static)(jclass, jmethodID, const jvalue*);
  T (JNIEnv::*get_field)(jobject, jfieldID);
  T (JNIEnv::*get_static)(jclass, jfieldID);
  void (JNIEnv::*set_field)(jobject, jfieldID, T);
  void (JNIEnv::*set_static)(jclass, jfieldID, T);
};

template <typename T, typename A>
struct PrimitiveFunctions : MemberFunctions<T> {
  using Array = A;

  A (JNIEnv::*new_array)(jsize);
  void (JNIEnv::*read_array)(A, jsize, jsize, T*);
  void (JNIEnv::*write_array)(A, jsize, jsize, const T*);
};

// clang-format off
#define HEAPBRIDGE_MEMBER_FUNCTIONS(Name)                             \
  {&JNIEnv::Call##Name##MethodA, &JNIEnv::CallStatic##Name##MethodA,  \
   &JNIEnv::Get##Name##Field, &JNIEnv::GetStatic##Name##Field,        \
   &JNIEnv::Set##Name##Field, &JNIEnv::SetStatic##Name##Field}
#define HEAPBRIDGE_VISIT(Name, type)                                              \
  visitor(PrimitiveFunctions<type, type##Array>{HEAPBRIDGE_MEMBER_FUNCTIONS(Name), \
      &JNIEnv::New##Name##Array, &JNIEnv::Get##Name##ArrayRegion, &JNIEnv::Set##Name##ArrayRegion})

// Calls `visitor` with the PrimitiveFunctions of `kind`, which must be primitive.
template <typename Visitor>
auto visit_primitive(Kind kind, const Visitor& visitor) {
  switch (kind) {
    case Kind::kBoolean: return HEAPBRIDGE_VISIT(Boolean, jboolean);
    case Kind::kByte:    return HEAPBRIDGE_VISIT(Byte, jbyte);
    case Kind::kChar:    return HEAPBRIDGE_VISIT(Char, jchar);
    case Kind::kShort:   return HEAPBRIDGE_VISIT(Short, jshort);
    case Kind::kInt:     return HEAPBRIDGE_VISIT(Int, jint);
    case Kind::kLong:    return HEAPBRIDGE_VISIT(Long, jlong);
    case Kind::kFloat:   return HEAPBRIDGE_VISIT(Float, jfloat);
    default:             return HEAPBRIDGE_VISIT(Double, jdouble);
  }
}

// Calls `visitor` with the MemberFunctions of `kind`, which must be primitive or kObject.
template <typename Visitor>
auto visit_kind(Kind kind, const Visitor& visitor) {
  if (kind == Kind::kObject) return visitor(MemberFunctions<jobject> HEAPBRIDGE_MEMBER_FUNCTIONS(Object));
  return visit_primitive(kind, visitor);
}

#undef HEAPBRIDGE_VISIT
#undef HEAPBRIDGE_MEMBER_FUNCTIONS
// clang-format on

template <typename T>
T from_jvalue(jvalue value) {
  if constexpr (std::is_same_v<T, jobject>) {
    return value.l;
  } else {
    T number;
    std::memcpy(&number, &value, sizeof(number));
    return number;
  }
}

template <typename T>
std::int64_t to_bits(T number) {
  if constexpr (std::is_same_v<T, jfloat>) {
    return std::bit_cast<std::int32_t>(number);
  } else if constexpr (std::is_same_v<T, jdouble>) {
    return std::bit_cast<std::int64_t>(number);
  } else {
    return number;
  }
}

// A primitive is extended to the whole of `j`, as a Value's bits are.
template <typename T>
jvalue to_jvalue(T result) {
  if constexpr (std::is_same_v<T, jobject>) {
    return {.l = result};
  } else {
    return {.j = to_bits(result)};
  }
}

// Applies Java's widening conversion to `target`, if there is one. Returns whether `value` is now of that
// kind.
inline bool widen(Value& value, Kind target) {
  if (value.kind == target) return true;
  if (!is_primitive(value.kind) || !is_primitive(target) || value.kind == Kind::kBoolean ||
      target < value.kind || target == Kind::kChar || (value.kind == Kind::kChar && target == Kind::kShort)) {
    return false;
  }
  if (value.kind == Kind::kFloat) {
    value.bits = to_bits(static_cast<jdouble>(std::bit_cast<jfloat>(static_cast<std::int32_t>(value.bits))));
  } else if (target == Kind::kFloat) {
    value.bits = to_bits(static_cast<jfloat>(value.bits));
  } else if (target == Kind::kDouble) {
    value.bits = to_bits(static_cast<jdouble>(value.bits));
  }
  value.kind = target;
  return true;
}

// A primitive, or nothing, as near to `wanted` as Java's widening can bring it.
inline Value widened(Kind kind, std::int64_t bits, Kind wanted) {
  Value value(kind);
  value.bits = bits;
  if (kind != wanted) widen(value, wanted);
  return value;
}

}  // namespace heapbridge::coreclr
