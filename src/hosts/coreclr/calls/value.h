// The one form in which arguments and results cross between C# and Java.
#pragma once

#include <jni.h>

#include <bit>
#include <cstdint>

#include "hosts/coreclr/peers.h"

namespace heapbridge::coreclr {

// Keep in step with ValueKind.cs and Kinds.java.
enum class Kind : std::uint8_t {
  kVoid = 0,  // As a request: drop the result.
  kNull = 1,
  kBoolean = 2,
  kByte = 3,
  kChar = 4,
  kShort = 5,
  kInt = 6,
  kLong = 7,
  kFloat = 8,
  kDouble = 9,
  kString = 10,
  kObject = 11,     // To Java: any peer. From Java: a new one. As a request: do not unbox or copy.
  kHolder = 12,     // From Java: an existing holder.
  kReference = 13,  // A bare JNI reference.
  kThrown = 14,     // A local reference to a Throwable.
  kAny = 15,        // Only as a request: unbox and copy strings, wrap the rest.
  kArray = 16,      // Plus the kind of its elements: a primitive, kString or kObject.
  kStandIn = 31,    // To Java: a peer that is a StandIn. It has a class_id only if that settles its type.
};

constexpr bool is_primitive(Kind kind) {
  return kind >= Kind::kBoolean && kind <= Kind::kDouble;
}
constexpr bool is_array(Kind kind) {
  return kind > Kind::kArray && kind < Kind::kStandIn;
}
constexpr Kind array_of(Kind element) {
  return static_cast<Kind>(static_cast<int>(Kind::kArray) + static_cast<int>(element));
}
constexpr Kind element_of(Kind array) {
  return static_cast<Kind>(static_cast<int>(array) - static_cast<int>(Kind::kArray));
}

// On its way to Java, its `data` is laid out by StringArrays.Pack.
inline constexpr Kind kStringArray = array_of(Kind::kString);
// Only from Java. For either of these, any array of references will do: its elements are checked in turn.
inline constexpr Kind kObjectArray = array_of(Kind::kObject);

// Stands for a Java class without keeping it loaded. Never reused, and greater than every Kind.
using ClassId = std::int32_t;
inline constexpr ClassId kUnknownClass = 0;

// Keep in step with Value.cs.
struct Value {
  Value() = default;
  explicit Value(Kind its_kind) : kind(its_kind) {}

  Kind kind = Kind::kVoid;
  bool is_writable = false;  // A primitive array on its way to Java: whether to copy Java's changes back.
  union {
    jsize length = 0;  // Strings and arrays.
    ClassId class_id;  // Objects.
  };
  union {
    std::int64_t bits = 0;  // Primitives: integers are extended by their own sign; floats keep their bits.
    round::Handle handle;   // Objects and holders.
    const void* data;       // Strings and arrays on their way to Java, pinned by the caller.
  };
  Cell* cell = nullptr;         // Objects and holders from Java.
  jobject reference = nullptr;  // From Java, a local reference that take() or discard() deletes.
};
static_assert(sizeof(Value) == 32);
static_assert(std::endian::native == std::endian::little, "`bits` is read as a jvalue of any narrower type");

inline Value primitive_value(Kind kind, std::int64_t bits) {
  Value value(kind);
  value.bits = bits;
  return value;
}

inline Value reference_value(jobject reference, Kind kind = Kind::kReference) {
  Value value(reference == nullptr ? Kind::kNull : kind);
  value.reference = reference;
  return value;
}

inline Value new_peer_value(const NewPeer& peer, ClassId class_id) {
  Value value(Kind::kObject);
  value.class_id = class_id;
  value.handle = peer.handle;
  value.cell = peer.cell;
  return value;
}

}  // namespace heapbridge::coreclr
