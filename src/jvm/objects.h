// What a log needs to know of a Java object. JVMTI answers without running Java code.
#pragma once

#include <jni.h>
#include <jvmti.h>

#include <cstdint>
#include <string>

namespace heapbridge::jvm {

// As System.identityHashCode(), or 0 if the JVM will not say.
std::uint32_t identity_hash(jvmtiEnv* jvmti, jobject object) noexcept;

// As JNI writes it, such as java/util/ArrayList or [B. Empty if the JVM will not say.
std::string type_name(jvmtiEnv* jvmti, JNIEnv* env, jobject object);

}  // namespace heapbridge::jvm
