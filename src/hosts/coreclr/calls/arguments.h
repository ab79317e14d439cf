// A call's arguments as JNI takes them. Throws Error or PendingJavaException.
#pragma once

#include <jni.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "hosts/coreclr/calls/conversions.h"
#include "hosts/coreclr/calls/java_api.h"
#include "hosts/coreclr/calls/target.h"
#include "hosts/coreclr/calls/value.h"
#include "jvm/references.h"

namespace heapbridge::coreclr {

inline constexpr size_t kMaxArguments = 255;  // The JVM's own limit.

void check_fit(JNIEnv* env, jobject object, std::int32_t type, const Parameter& parameter);

// JNI trusts its caller, and would let an object of the wrong class corrupt the heap.
inline void require_fit(JNIEnv* env, jobject object, const Value& value, const Parameter& parameter) {
  const std::int32_t type = known_overload_type(value);
  const bool is_proven =
      type != kUnknownClass && type == std::atomic_ref(parameter.accepted).load(std::memory_order_relaxed);
  if (!is_proven && object != nullptr) check_fit(env, object, type, parameter);
}

// to_object() with that check, and with a stand-in resolved.
jvm::Local<> to_parameter(JNIEnv* env, const Value& value, const Parameter& parameter);

// Deleting each local reference is cheaper than a local frame.
class JavaArguments {
 public:
  // Leaves the arrays uninitialized: a call usually touches only their first few elements.
  explicit JavaArguments(JNIEnv* env) : env_(env) {}
  JavaArguments(const JavaArguments&) = delete;
  JavaArguments& operator=(const JavaArguments&) = delete;
  ~JavaArguments() {
    for (const Kept& kept : all_kept()) {
      const jvm::Local<> local(env_, kept.local);
      const Snapshot before(kept.before);
    }
  }

  void convert(const Target& target, std::span<const Value> arguments) {
    const bool packs = target.packs && !ends_in_primitive_array(target, arguments);
    const size_t fixed = target.parameters.size() - (packs ? 1 : 0);
    if (arguments.size() != fixed || fixed > kSpareLocals) [[unlikely]] {
      make_room(target, fixed, arguments.size());
    }
    for (size_t i = 0; i < fixed; ++i) {
      const Parameter& parameter = target.parameters[i];
      if (arguments[i].kind == parameter.kind && parameter.kind != Kind::kObject) {
        values_[i].j = arguments[i].bits;
      } else {
        values_[i] = convert(arguments[i], parameter);
      }
    }
    if (packs) values_[fixed].l = pack(arguments.subspan(fixed), target.parameters.back());
  }

  void append_receiver(const Target& target, jobject receiver) {
    values_[target.parameters.size()].l = receiver;
  }

  // Call straight after the JNI call. Copies Java's changes to arrays back, even if it threw.
  void finish() {
    if (has_writable_) [[unlikely]]
      copy_back();
  }

  [[nodiscard]] const jvalue* data() const { return values_.data(); }

 private:
  static constexpr size_t kSpareLocals = 8;  // Half of what JNI guarantees.

  using Snapshot = std::unique_ptr<std::byte[]>;

  // Owns `local` and `before`, but is trivial, so that an unused one costs nothing.
  struct Kept {
    jobject local;
    const Value* writable;  // The .NET array that it is a copy of, if changes go back.
    std::byte* before;      // What that array held.
  };

  bool ends_in_primitive_array(const Target& target, std::span<const Value> arguments) const;
  void make_room(const Target& target, size_t fixed, size_t given);
  jvalue convert(const Value& value, const Parameter& parameter);
  jobject convert_writable(const Value& array, const Parameter& parameter);
  jobject pack(std::span<const Value> rest, const Parameter& parameter);
  void copy_back() const;

  jobject keep(jvm::Local<> local, const Value* writable = nullptr, Snapshot before = nullptr) {
    return (kept_[kept_count_++] = {.local = local.release(),
                                    .writable = writable,
                                    .before = before.release()})
        .local;
  }
  [[nodiscard]] std::span<const Kept> all_kept() const { return std::span(kept_).first(kept_count_); }

  JNIEnv* env_;
  size_t kept_count_ = 0;
  bool has_writable_ = false;
  std::array<jvalue, kMaxArguments> values_;
  std::array<Kept, kMaxArguments> kept_;
};

}  // namespace heapbridge::coreclr
