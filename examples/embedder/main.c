/* Makes a cycle across a toy heap and the Java heap. It lives while either side holds it, and then dies. */
#include <stdio.h>
#include <stdlib.h>

#include "toy_heap.h"

static void check_java(JNIEnv* env) {
  if (!(*env)->ExceptionCheck(env)) return;
  (*env)->ExceptionDescribe(env);
  exit(EXIT_FAILURE);
}

static jobject new_java_object(JNIEnv* env, const char* class_name) {
  jclass type = (*env)->FindClass(env, class_name);
  check_java(env);
  jobject object = (*env)->NewObject(env, type, (*env)->GetMethodID(env, type, "<init>", "()V"));
  check_java(env);
  (*env)->DeleteLocalRef(env, type);
  return object;
}

static jobject java_half(const toy_heap* heap, const toy_object* object) {
  jobject java = NULL;
  toy_check(heapbridge_peer_object(heap->bridge, heap->env, object->peer, &java));
  return java;
}

static void add_to_list(const toy_heap* heap, const toy_object* list, const toy_object* element) {
  JNIEnv* env = heap->env;
  (*env)->PushLocalFrame(env, 3); /* A forgotten local reference would be a Java root. */
  jobject java_list = java_half(heap, list);
  jmethodID add =
      (*env)->GetMethodID(env, (*env)->GetObjectClass(env, java_list), "add", "(Ljava/lang/Object;)Z");
  (*env)->CallBooleanMethod(env, java_list, add, java_half(heap, element));
  check_java(env);
  (*env)->PopLocalFrame(env, NULL);
}

static void collect_and_expect(toy_heap* heap, const char* situation, int expected) {
  const int left = toy_collect(heap);
  printf("%s: %d objects left\n", situation, left);
  if (left != expected) exit(EXIT_FAILURE);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: embedder JAR_WITH_LISTENER_CLASS\n", stderr);
    return EXIT_FAILURE;
  }
  const char* class_path[] = {argv[1]};
  const char* arguments[] = {"-Xcheck:jni"};
  const heapbridge_jvm_options options = {
      .class_path = class_path, .class_path_count = 1, .arguments = arguments, .argument_count = 1};
  JavaVM* vm = NULL;
  static toy_heap heap;
  toy_check(heapbridge_jvm_start(&options, &vm));
  toy_check(heapbridge_jvm_attach(vm, &heap.env));
  toy_check(heapbridge_create(heap.env, &heap.bridge));
  JNIEnv* env = heap.env;

  /* listener -> state -> list in the toy heap, and list -> listener in Java's. */
  toy_object* listener = toy_new_peer(&heap, new_java_object(env, "Listener"), HEAPBRIDGE_HOLDER);
  toy_object* state = toy_new(&heap);
  toy_object* list = toy_new_peer(&heap, new_java_object(env, "java/util/ArrayList"), HEAPBRIDGE_WRAPPER);
  listener->fields[0] = state;
  state->fields[0] = list;
  add_to_list(&heap, list, listener);

  list->is_root = true;
  collect_and_expect(&heap, "The toy heap holds the list", 3);

  jobject held_by_java = java_half(&heap, list);
  list->is_root = false;
  collect_and_expect(&heap, "Only Java holds the list", 3);

  (*env)->DeleteLocalRef(env, held_by_java);
  collect_and_expect(&heap, "Nothing holds the list", 0);

  heapbridge_destroy(heap.bridge, env);
  return EXIT_SUCCESS;
}
