// The wrapper's JNI function table. A function that is not listed here is a violation.
#include <array>
#include <bit>
#include <cstdarg>
#include <cstring>
#include <mutex>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>

#include "art/state.h"

namespace heapbridge::art {
namespace {

using Table = JNINativeInterface_;

enum class Rule : std::uint8_t {
  kCannotFail,
  kCanFail,
  kAllowedWhilePending,
};

// The checks and hooks around one call.
class Call {
 public:
  Call(JNIEnv* env, const char* function, Rule rule) : was_inside_(std::exchange(inside_call, true)) {
    if (env != this_thread) violation(std::string(function) + " was called with another thread's JNIEnv");
    if (this_thread->has_exception && rule != Rule::kAllowedWhilePending) {
      violation(std::string(function) + " was called with an exception pending");
    }
    if (std::string_view(function).starts_with("Exception")) this_thread->must_check = false;
    if (this_thread->must_check && rule != Rule::kAllowedWhilePending) {
      violation(std::string(function) + " was called without checking for an exception");
    }
    if (!this_thread->is_native || !hooks.before_call) return;
    const Fault fault = hooks.before_call(function, rule == Rule::kCanFail);
    fails_ = fault != Fault::kNone && rule == Rule::kCanFail;
    if (fails_ && (fault == Fault::kThrow || std::strcmp(function, "NewGlobalRef") != 0)) {
      throw_new("java/lang/OutOfMemoryError");
    }
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() {
    this_thread->has_exception = real()->ExceptionCheck() == JNI_TRUE;
    inside_call = was_inside_;
  }

  [[nodiscard]] bool fails() const { return fails_; }
  static JNIEnv* real() { return this_thread->real; }
  static void throw_new(const char* name) {
    jclass type = real()->FindClass(name);
    real()->ThrowNew(type, "from the JNI wrapper");
    real()->DeleteLocalRef(type);
  }

 private:
  bool was_inside_;
  bool fails_ = false;
};

template <typename T>
T to_real(T value) {
  if constexpr (std::is_convertible_v<T, jobject>) return static_cast<T>(resolve(value));
  return value;
}

template <typename Body>
auto from_real(const Body& body, jobjectRefType kind = JNILocalRefType) {
  using Result = decltype(body());
  if constexpr (std::is_convertible_v<Result, jobject>) {
    return static_cast<Result>(add_reference(body(), kind));
  } else {
    return body();
  }
}

template <auto Entry, typename Function = std::remove_reference_t<decltype(Table{}.*Entry)>>
struct Forwarder;

template <auto Entry, typename Result, typename... Arguments>
struct Forwarder<Entry, Result (*)(JNIEnv*, Arguments...)> {
  static inline const char* name;
  static inline Rule rule;
  static inline jobjectRefType kind;

  static Result call(JNIEnv* env, Arguments... arguments) {
    const Call scope(env, name, rule);
    if (scope.fails()) return Result();
    return from_real([&] { return (Call::real()->functions->*Entry)(Call::real(), to_real(arguments)...); },
                     kind);
  }
};

template <auto Entry>
void forward(Table& table, const char* name, Rule rule, jobjectRefType kind = JNILocalRefType) {
  Forwarder<Entry>::name = name;
  Forwarder<Entry>::rule = rule;
  Forwarder<Entry>::kind = kind;
  table.*Entry = Forwarder<Entry>::call;
}

// ---- Methods ----

// A letter for each parameter of each method, with L for arrays too.
std::mutex parameters_mutex;
auto& parameters = *new std::unordered_map<jmethodID, std::string>();

template <auto Entry>
jmethodID find_method(JNIEnv* env, jclass type, const char* name, const char* signature) {
  const Call scope(env, "GetMethodID", Rule::kCanFail);
  ++lookups;
  if (scope.fails()) return nullptr;
  jmethodID method = (Call::real()->functions->*Entry)(Call::real(), to_real(type), name, signature);
  std::string letters;
  for (const char* at = signature + 1; *at != ')'; ++at) {
    letters += *at == '[' ? 'L' : *at;
    while (*at == '[') ++at;
    if (*at == 'L') at = std::strchr(at, ';');
  }
  const std::scoped_lock lock(parameters_mutex);
  parameters[method] = letters;
  return method;
}

template <auto Entry>
struct Tag {};

// `next` gives the argument for a parameter's letter.
template <auto Entry, typename Receiver, typename Next>
auto call_method(JNIEnv* env, Receiver receiver, jmethodID method, const Next& next) {
  const Call scope(env, "CallMethod", Rule::kCanFail);
  if (receiver == nullptr) violation("a method was called on null");
  this_thread->must_check = !std::is_same_v<Tag<Entry>, Tag<&Table::NewObjectA>>;
  std::vector<jvalue> arguments;
  {
    const std::scoped_lock lock(parameters_mutex);
    for (const char letter : parameters.at(method)) {
      jvalue& argument = arguments.emplace_back(next(letter));
      if (letter == 'L') argument.l = resolve(argument.l);
    }
  }
  // HotSpot's own checks see to the classes of the receiver and the arguments.
  const auto body = [&] {
    return (Call::real()->functions->*Entry)(Call::real(), to_real(receiver), method, arguments.data());
  };
  using Result = decltype(body());
  return scope.fails() ? Result() : from_real(body);
}

template <auto ArrayEntry, auto ListEntry>
void forward_method(Table& table) {
  table.*ArrayEntry = [](JNIEnv* env, auto receiver, jmethodID method, const jvalue* arguments) {
    return call_method<ArrayEntry>(env, receiver, method, [&](char) { return *arguments++; });
  };
  table.*ListEntry = [](JNIEnv* env, auto receiver, jmethodID method, va_list arguments) {
    // NOLINTBEGIN(clang-analyzer-valist.*): the caller started it
    return call_method<ArrayEntry>(env, receiver, method, [&](char letter) {
      if (letter == 'L') return jvalue{.l = va_arg(arguments, jobject)};
      if (letter != 'I' && letter != 'Z') violation("the wrapper passes only objects, int and boolean");
      return jvalue{.i = va_arg(arguments, jint)};
    });
    // NOLINTEND(clang-analyzer-valist.*)
  };
}

// ---- The rest ----

template <auto Entry, jobjectRefType Kind>
void delete_reference(JNIEnv* env, jobject reference) {
  const Call scope(env, "DeleteRef", Rule::kAllowedWhilePending);
  if (Kind != JNILocalRefType && this_thread->is_native && hooks.before_delete)
    hooks.before_delete(reference);
  (Call::real()->functions->*Entry)(Call::real(), remove_reference(reference, Kind));
}

jclass find_class(JNIEnv* env, const char* name) {
  const Call scope(env, "FindClass", Rule::kCanFail);
  if (scope.fails()) return nullptr;
  if (this_thread->is_native && !std::string_view(name).starts_with("java/")) {
    Call::throw_new("java/lang/NoClassDefFoundError");
    return nullptr;
  }
  return from_real([&] { return Call::real()->FindClass(name); });
}

jint push_frame(JNIEnv* env, jint capacity) {
  const Call scope(env, "PushLocalFrame", Rule::kAllowedWhilePending);
  this_thread->frames.emplace_back();
  return Call::real()->PushLocalFrame(capacity);
}

jobject pop_frame(JNIEnv* env, jobject result) {
  const Call scope(env, "PopLocalFrame", Rule::kAllowedWhilePending);
  jobject real = resolve(result);
  for (jobject local : this_thread->frames.back()) {
    if (kind_of(local) == JNILocalRefType) remove_reference(local, JNILocalRefType);
  }
  this_thread->frames.pop_back();
  return from_real([&] { return Call::real()->PopLocalFrame(real); });
}

Table make_table() {
  std::array<void (*)(), sizeof(Table) / sizeof(void*)> traps{};
  traps.fill(
      [] { violation("a JNI function was called that ART lacks, or that the wrapper does not check"); });
  auto table = std::bit_cast<Table>(traps);

#define FORWARD(function, ...) forward<&Table::function>(table, #function, __VA_ARGS__)
#define FORWARD_METHOD(function) forward_method<&Table::function##A, &Table::function##V>(table)
  FORWARD(NewGlobalRef, Rule::kCanFail, JNIGlobalRefType);
  FORWARD(NewWeakGlobalRef, Rule::kCanFail, JNIWeakGlobalRefType);
  FORWARD(AllocObject, Rule::kCanFail);
  FORWARD(NewIntArray, Rule::kCanFail);
  FORWARD(NewObjectArray, Rule::kCanFail);
  FORWARD(GetObjectArrayElement, Rule::kCanFail);
  FORWARD(SetObjectArrayElement, Rule::kCanFail);
  FORWARD(SetIntArrayRegion, Rule::kCanFail);
  FORWARD(GetArrayLength, Rule::kCannotFail);
  FORWARD(GetObjectClass, Rule::kCannotFail);
  FORWARD(GetStringLength, Rule::kCannotFail);
  FORWARD(GetStringUTFLength, Rule::kCannotFail);
  FORWARD(GetStringUTFRegion, Rule::kCannotFail);
  FORWARD(IsInstanceOf, Rule::kCannotFail);
  FORWARD(IsSameObject, Rule::kCannotFail);
  FORWARD(Throw, Rule::kCannotFail);
  FORWARD(ExceptionCheck, Rule::kAllowedWhilePending);
  FORWARD(ExceptionClear, Rule::kAllowedWhilePending);
  FORWARD(ExceptionDescribe, Rule::kAllowedWhilePending);
  FORWARD(ExceptionOccurred, Rule::kAllowedWhilePending);
  FORWARD_METHOD(NewObject);
  FORWARD_METHOD(CallObjectMethod);
  FORWARD_METHOD(CallVoidMethod);
  FORWARD_METHOD(CallStaticBooleanMethod);
  FORWARD_METHOD(CallStaticIntMethod);
  FORWARD_METHOD(CallStaticObjectMethod);
  FORWARD_METHOD(CallStaticVoidMethod);
#undef FORWARD
#undef FORWARD_METHOD

  table.GetMethodID = find_method<&Table::GetMethodID>;
  table.GetStaticMethodID = find_method<&Table::GetStaticMethodID>;
  table.DeleteLocalRef = delete_reference<&Table::DeleteLocalRef, JNILocalRefType>;
  table.DeleteGlobalRef = delete_reference<&Table::DeleteGlobalRef, JNIGlobalRefType>;
  table.DeleteWeakGlobalRef = delete_reference<&Table::DeleteWeakGlobalRef, JNIWeakGlobalRefType>;
  table.FindClass = find_class;
  table.PushLocalFrame = push_frame;
  table.PopLocalFrame = pop_frame;
  table.GetObjectRefType = [](JNIEnv* env, jobject reference) {
    const Call scope(env, "GetObjectRefType", Rule::kCannotFail);
    return kind_of(reference);
  };
  table.GetJavaVM = [](JNIEnv*, JavaVM** vm) -> jint {
    *vm = wrapped_vm;
    return JNI_OK;
  };
  return table;
}

}  // namespace

const JNINativeInterface_* function_table() {
  static const Table table = make_table();
  return &table;
}

}  // namespace heapbridge::art
