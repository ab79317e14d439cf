#include "java.h"

#include <jvmti.h>

#include <stdexcept>
#include <vector>

#include "faults.h"

namespace heapbridge::test::java {
namespace {

JavaVM* the_vm = nullptr;
jvmtiEnv* jvmti = nullptr;
jclass node_class = nullptr;
jclass heap_class = nullptr;

void check() {
  if (env()->ExceptionCheck() == JNI_FALSE) return;
  env()->ExceptionDescribe();
  throw std::runtime_error("a Java fixture threw");
}

jclass load(const char* name) {
  jclass type = env()->FindClass(name);
  check();
  return static_cast<jclass>(env()->NewGlobalRef(type));
}

void call_static(jclass type, const char* name) {
  env()->CallStaticVoidMethod(type, env()->GetStaticMethodID(type, name, "()V"));
  check();
}

}  // namespace

bool start(const char* java_home, std::span<char*> arguments) {
  const char* class_path = FIXTURES_JAR;
  std::vector<const char*> line{"-Xcheck:jni", "-Xmx64m"};
  line.insert(line.end(), arguments.begin(), arguments.end());
  const heapbridge_jvm_options options{.java_home = java_home,
                                       .class_path = &class_path,
                                       .class_path_count = 1,
                                       .arguments = line.data(),
                                       .argument_count = line.size()};
  if (heapbridge_jvm_start(&options, &the_vm) != HEAPBRIDGE_OK) return false;
  node_class = load("fixtures/Node");
  heap_class = load("fixtures/Heap");
  return the_vm->GetEnv(reinterpret_cast<void**>(&jvmti), JVMTI_VERSION_1_2) == JNI_OK &&
         faults::heapbridge_test_intercept_java();
}

JavaVM* vm() {
  return the_vm;
}

JNIEnv* env() {
  JNIEnv* attached = nullptr;
  if (heapbridge_jvm_attach(the_vm, &attached) != HEAPBRIDGE_OK) std::terminate();
  return attached;
}

jobject new_node(int id) {
  static jmethodID constructor = env()->GetMethodID(node_class, "<init>", "(I)V");
  jobject node = env()->NewObject(node_class, constructor, id);
  check();
  return node;
}

int id_of(jobject node) {
  static jfieldID id = env()->GetFieldID(node_class, "id", "I");
  return env()->GetIntField(node, id);
}

bool has_mirror(jobject node) {
  static jfieldID field = env()->GetFieldID(node_class, "mirror", "Ljava/lang/Object;");
  jobject mirror = env()->GetObjectField(node, field);
  env()->DeleteLocalRef(mirror);
  return mirror != nullptr;
}

void refer(jobject source, jobject target) {
  static jmethodID method = env()->GetMethodID(node_class, "referTo", "(Lfixtures/Node;)V");
  env()->CallVoidMethod(source, method, target);
  check();
}

void root(jobject node) {
  static jmethodID method = env()->GetMethodID(node_class, "root", "()V");
  env()->CallVoidMethod(node, method);
  check();
}

void clear_roots() {
  call_static(node_class, "clearRoots");
}

void collect() {
  (void)env();  // JVMTI serves attached threads only.
  if (jvmti->ForceGarbageCollection() != JVMTI_ERROR_NONE) throw std::runtime_error("Java would not collect");
}

void fill_heap() {
  call_static(heap_class, "fill");
}

void empty_heap() {
  call_static(heap_class, "empty");
}

int count_jni_references() {
  static jclass type = load("fixtures/JniReferences");
  const int count = env()->CallStaticIntMethod(type, env()->GetStaticMethodID(type, "count", "()I"));
  check();
  return count;
}

}  // namespace heapbridge::test::java
