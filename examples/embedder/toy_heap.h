/* A tiny mark-and-sweep heap whose objects can be paired with Java objects. */
#ifndef TOY_HEAP_H
#define TOY_HEAP_H

#include <heapbridge/heapbridge.h>
#include <stdbool.h>

enum { TOY_CAPACITY = 64, TOY_FIELDS = 2 };

typedef struct toy_object {
  bool in_use;
  bool is_root;
  bool marked;
  struct toy_object* fields[TOY_FIELDS];
  heapbridge_peer peer; /* 0 for a plain object. */
  bool is_holder;
} toy_object;

typedef struct toy_heap {
  JNIEnv* env;
  heapbridge_bridge* bridge;
  toy_object objects[TOY_CAPACITY];
} toy_heap;

/* Ends the program unless `status` is HEAPBRIDGE_OK. */
void toy_check(heapbridge_status status);

toy_object* toy_new(toy_heap* heap);

/* Makes an object that is paired with `java`, and deletes that local reference. */
toy_object* toy_new_peer(toy_heap* heap, jobject java, heapbridge_peer_kind kind);

/* Frees what neither heap can reach, and returns how many objects are left. */
int toy_collect(toy_heap* heap);

#endif
