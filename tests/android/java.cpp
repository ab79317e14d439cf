#include "java.h"

#include <map>
#include <stdexcept>

#include "art/art.h"
#include "java_vm.h"

namespace heapbridge::test::java {
namespace {

driver::Jvm real;
JavaVM* the_vm = nullptr;
JNIEnv* the_env = nullptr;
jclass node_class = nullptr;
bool finds_peerable = false;

void check() {
  if (the_env->ExceptionCheck() == JNI_FALSE) return;
  the_env->ExceptionDescribe();
  throw std::runtime_error("a Java fixture threw");
}

jmethodID method(const char* name, const char* signature) {
  static std::map<const char*, jmethodID> known;
  jmethodID& found = known[name];
  if (found == nullptr) found = the_env->GetStaticMethodID(node_class, name, signature);
  check();
  return found;
}

template <typename... Arguments>
void call(const char* name, const char* signature, Arguments... arguments) {
  the_env->CallStaticVoidMethod(node_class, method(name, signature), arguments...);
  check();
}

int read(const char* name, jobject node) {
  const jint result = the_env->CallStaticIntMethod(node_class, method(name, "(Ljava/lang/Object;)I"), node);
  check();
  return result;
}

}  // namespace

void start(const std::string& java_home, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"-Xcheck:jni", "-Xmx64m"});
  real = driver::start_jvm(java_home, arguments);
  the_vm = art::wrap(real.vm);
  the_vm->GetEnv(reinterpret_cast<void**>(&the_env), JNI_VERSION_1_6);
  finds_peerable = the_env->FindClass("net/dot/jni/GCUserPeerable") != nullptr;
  the_env->ExceptionClear();
  jclass type = the_env->FindClass("fixtures/Node");
  check();
  node_class = static_cast<jclass>(the_env->NewGlobalRef(type));
  empty_heap();  // Looking it up needs room.
}

JavaVM* vm() {
  return the_vm;
}

JNIEnv* env() {
  return the_env;
}

JNIEnv* real_env() {
  return real.env;
}

bool has_peerable() {
  return finds_peerable;
}

jobject new_node(Kind kind, int id) {
  jobject local = the_env->CallStaticObjectMethod(node_class, method("make", "(II)Ljava/lang/Object;"),
                                                  static_cast<jint>(kind), id);
  check();
  jobject global = the_env->NewGlobalRef(local);
  the_env->DeleteLocalRef(local);
  return global;
}

int id_of(jobject node) {
  return read("id", node);
}

int mirrored_edges(jobject node) {
  return read("mirroredEdges", node);
}

void set_habit(jobject node, Habit habit) {
  call("setHabit", "(Ljava/lang/Object;I)V", node, static_cast<jint>(habit));
}

void refer(jobject source, jobject target) {
  call("refer", "(Ljava/lang/Object;Ljava/lang/Object;)V", source, target);
}

void root(jobject node) {
  call("root", "(Ljava/lang/Object;)V", node);
}

void clear_roots() {
  call("clearRoots", "()V");
}

void fill_heap() {
  call("fillHeap", "()V");
}

void empty_heap() {
  static jmethodID empty = method("emptyHeap", "()V");
  JNIEnv* here = nullptr;
  the_vm->GetEnv(reinterpret_cast<void**>(&here), JNI_VERSION_1_6);
  here->CallStaticVoidMethod(node_class, empty);
  if (here->ExceptionCheck() == JNI_TRUE) std::terminate();
}

}  // namespace heapbridge::test::java
