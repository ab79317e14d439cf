// The operations of the `calls` benchmark, as a careful C++ programmer would write them: ids looked up once,
// each exception checked, each local reference deleted. The benchmark loads this into its own JVM.
//
// Each export does its operation `count` times, and returns how many took effect.
#include <jni.h>

#include <cstddef>
#include <memory>

namespace {

JavaVM* vm;
jclass calls;
jobject instance;
jfieldID value_field;
jmethodID increment, next, take, make, length_of, size_of, fetch, numbers, iterate, has_next, next_element,
    int_value;

JNIEnv* attached() {
  void* env = nullptr;
  vm->GetEnv(&env, JNI_VERSION_1_8);
  return static_cast<JNIEnv*>(env);
}

template <typename Operation>
jint repeat(jint count, const Operation& operation) {
  JNIEnv* env = attached();
  jint done = 0;
  for (jint i = 0; i < count; ++i) {
    done = operation(env, done);
    if (env->ExceptionCheck() == JNI_TRUE) return -1;
  }
  return done;
}

// Runs `use` on the result of a call, unless that threw.
template <typename T, typename Use>
jint with(JNIEnv* env, jobject local, const Use& use) {
  if (env->ExceptionCheck() == JNI_TRUE) return 0;
  const bool took_effect = use(static_cast<T>(local));
  env->DeleteLocalRef(local);
  return took_effect ? 1 : 0;
}

jint hold_and_drop(JNIEnv* env, jobject object) {
  jobject global = env->NewGlobalRef(object);
  env->DeleteGlobalRef(global);
  return global != nullptr ? 1 : 0;
}

jint pass_bytes(jint count, jbyte* bytes, jsize size, bool copies_back) {
  return repeat(count, [&](JNIEnv* env, jint done) {
    return done + with<jbyteArray>(env, env->NewByteArray(size), [&](jbyteArray array) {
             env->SetByteArrayRegion(array, 0, size, bytes);
             const jint seen = env->CallStaticIntMethod(calls, size_of, array);
             if (copies_back && env->ExceptionCheck() == JNI_FALSE)
               env->GetByteArrayRegion(array, 0, size, bytes);
             return seen == size;
           });
  });
}

}  // namespace

extern "C" {

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* loading, void* /*reserved*/) {
  vm = loading;
  JNIEnv* env = attached();
  calls = static_cast<jclass>(env->NewGlobalRef(env->FindClass("bench/Calls")));
  instance = env->NewGlobalRef(env->AllocObject(calls));
  value_field = env->GetFieldID(calls, "one", "I");
  env->SetIntField(instance, value_field, 1);
  increment = env->GetStaticMethodID(calls, "increment", "(I)I");
  next = env->GetMethodID(calls, "next", "(I)I");
  take = env->GetMethodID(calls, "take", "(IJD)V");
  make = env->GetStaticMethodID(calls, "make", "()Ljava/lang/Object;");
  length_of = env->GetStaticMethodID(calls, "lengthOf", "(Ljava/lang/String;)I");
  size_of = env->GetStaticMethodID(calls, "sizeOf", "([B)I");
  fetch = env->GetStaticMethodID(calls, "fetch", "()Ljava/lang/Object;");
  numbers = env->GetStaticMethodID(calls, "ones", "(I)Ljava/util/List;");
  iterate = env->GetMethodID(env->FindClass("java/lang/Iterable"), "iterator", "()Ljava/util/Iterator;");
  jclass iterator = env->FindClass("java/util/Iterator");
  has_next = env->GetMethodID(iterator, "hasNext", "()Z");
  next_element = env->GetMethodID(iterator, "next", "()Ljava/lang/Object;");
  int_value = env->GetMethodID(env->FindClass("java/lang/Integer"), "intValue", "()I");
  return JNI_VERSION_1_8;
}

JNIEXPORT jint JNICALL Java_bench_Calls_bare(JNIEnv* /*env*/, jclass /*calls*/, jint value) {
  return value + 1;
}

JNIEXPORT jint static_calls(jint count) {
  return repeat(count, [](JNIEnv* env, jint done) {
    const jvalue argument{.i = done};
    return env->CallStaticIntMethodA(calls, increment, &argument);
  });
}

JNIEXPORT jint instance_calls(jint count) {
  return repeat(count, [](JNIEnv* env, jint done) {
    const jvalue argument{.i = done};
    return env->CallIntMethodA(instance, next, &argument);
  });
}

JNIEXPORT jint void_calls(jint count) {
  return repeat(count, [](JNIEnv* env, jint done) {
    const jvalue arguments[]{{.i = done}, {.j = 2}, {.d = 3}};
    env->CallVoidMethodA(instance, take, arguments);
    return done + 1;
  });
}

JNIEXPORT jint field_reads(jint count) {
  return repeat(count, [](JNIEnv* env, jint done) { return done + env->GetIntField(instance, value_field); });
}

JNIEXPORT jint held_results(jint count) {
  return repeat(count, [](JNIEnv* env, jint done) {
    return done + with<jobject>(env, env->CallStaticObjectMethodA(calls, make, nullptr),
                                [&](jobject made) { return hold_and_drop(env, made) == 1; });
  });
}

JNIEXPORT jint global_references(jint count) {
  JNIEnv* env = attached();
  jint done = 0;
  for (jint i = 0; i < count; ++i) done += hold_and_drop(env, instance);
  return done;
}

JNIEXPORT jint iterations(jint count) {
  JNIEnv* env = attached();
  jint sum = 0;
  with<jobject>(env, env->CallStaticObjectMethod(calls, numbers, count), [&](jobject list) {
    return with<jobject>(env, env->CallObjectMethodA(list, iterate, nullptr), [&](jobject iterator) {
             while (env->CallBooleanMethodA(iterator, has_next, nullptr) == JNI_TRUE &&
                    env->ExceptionCheck() == JNI_FALSE) {
               sum += with<jobject>(
                   env, env->CallObjectMethodA(iterator, next_element, nullptr),
                   [&](jobject box) { return env->CallIntMethodA(box, int_value, nullptr) == 1; });
             }
             return true;
           }) == 1;
  });
  return sum;
}

JNIEXPORT jint strings_in(jint count, const jchar* text, jsize length) {
  return repeat(count, [&](JNIEnv* env, jint done) {
    return done + with<jstring>(env, env->NewString(text, length), [&](jstring string) {
             return env->CallStaticIntMethod(calls, length_of, string) == length;
           });
  });
}

JNIEXPORT jint strings_out(jint count, const jchar* expected, jsize /*length*/) {
  return repeat(count, [&](JNIEnv* env, jint done) {
    return done +
           with<jstring>(env, env->CallStaticObjectMethodA(calls, fetch, nullptr), [&](jstring string) {
             const jsize length = env->GetStringLength(string);
             const auto copy = std::make_unique_for_overwrite<jchar[]>(static_cast<size_t>(length));
             env->GetStringRegion(string, 0, length, copy.get());
             return copy[static_cast<size_t>(length) - 1] == expected[length - 1];
           });
  });
}

JNIEXPORT jint arrays_in(jint count, jbyte* bytes, jsize size) {
  return pass_bytes(count, bytes, size, false);
}

JNIEXPORT jint arrays_in_and_back(jint count, jbyte* bytes, jsize size) {
  return pass_bytes(count, bytes, size, true);
}

JNIEXPORT jint arrays_out(jint count, const jbyte* expected, jsize /*size*/) {
  return repeat(count, [&](JNIEnv* env, jint done) {
    return done +
           with<jbyteArray>(env, env->CallStaticObjectMethodA(calls, fetch, nullptr), [&](jbyteArray array) {
             const jsize size = env->GetArrayLength(array);
             const auto copy = std::make_unique_for_overwrite<jbyte[]>(static_cast<size_t>(size));
             env->GetByteArrayRegion(array, 0, size, copy.get());
             return copy[static_cast<size_t>(size) - 1] == expected[size - 1];
           });
  });
}

// These two fill memory that the caller has made, such as a new .NET object.
JNIEXPORT jint strings_into(jint count, jchar* destination, jsize length) {
  return repeat(count, [&](JNIEnv* env, jint done) {
    return done +
           with<jstring>(env, env->CallStaticObjectMethodA(calls, fetch, nullptr), [&](jstring string) {
             env->GetStringRegion(string, 0, env->GetStringLength(string), destination);
             return destination[length - 1] != 0;
           });
  });
}

JNIEXPORT jint arrays_into(jint count, jbyte* destination, jsize size) {
  return repeat(count, [&](JNIEnv* env, jint done) {
    return done +
           with<jbyteArray>(env, env->CallStaticObjectMethodA(calls, fetch, nullptr), [&](jbyteArray array) {
             env->GetByteArrayRegion(array, 0, env->GetArrayLength(array), destination);
             return destination[size - 1] != 0;
           });
  });
}

JNIEXPORT jint region_copies(jint count, jbyte* bytes, jsize size) {
  JNIEnv* outer = attached();
  auto* array = static_cast<jbyteArray>(outer->CallStaticObjectMethodA(calls, fetch, nullptr));
  if (outer->ExceptionCheck() == JNI_TRUE) return -1;
  const jint copied = repeat(count, [&](JNIEnv* env, jint done) {
    env->SetByteArrayRegion(array, 0, size, bytes);
    env->GetByteArrayRegion(array, 0, size, bytes);
    return done + 1;
  });
  outer->DeleteLocalRef(array);
  return copied;
}

}  // extern "C"
