#include "toy_heap.h"

#include <stdio.h>
#include <stdlib.h>

void toy_check(heapbridge_status status) {
  if (status == HEAPBRIDGE_OK) return;
  fprintf(stderr, "%s\n", heapbridge_last_error());
  exit(EXIT_FAILURE);
}

toy_object* toy_new(toy_heap* heap) {
  for (toy_object* object = heap->objects; object < heap->objects + TOY_CAPACITY; ++object) {
    if (object->in_use) continue;
    *object = (toy_object){.in_use = true};
    return object;
  }
  fputs("The toy heap is full.\n", stderr);
  exit(EXIT_FAILURE);
}

toy_object* toy_new_peer(toy_heap* heap, jobject java, heapbridge_peer_kind kind) {
  toy_object* object = toy_new(heap);
  object->is_holder = kind == HEAPBRIDGE_HOLDER;
  toy_check(heapbridge_peer_create(heap->bridge, heap->env, java, kind, &object->peer));
  (*heap->env)->DeleteLocalRef(heap->env, java);
  return object;
}

static void mark(toy_object* object) {
  if (object == NULL || object->marked) return;
  object->marked = true;
  for (int field = 0; field < TOY_FIELDS; ++field) mark(object->fields[field]);
}

typedef struct candidates {
  toy_object* objects[TOY_CAPACITY];
  uint32_t count;
} candidates;

/* The object's node, which is a new one if it had none. A real heap would use a hash table. */
static uint32_t node_of(candidates* found, toy_object* object) {
  uint32_t node = 0;
  while (node < found->count && found->objects[node] != object) ++node;
  if (node == found->count) found->objects[found->count++] = object;
  return node;
}

/* Java may still call the unmarked holders. Marks those that it can reach, and all that they reach. */
static void mark_what_java_holds(toy_heap* heap) {
  candidates found = {.count = 0};
  for (toy_object* object = heap->objects; object < heap->objects + TOY_CAPACITY; ++object) {
    if (object->in_use && object->is_holder && !object->marked) node_of(&found, object);
  }

  heapbridge_peer peers[TOY_CAPACITY];
  uint32_t first_edge[TOY_CAPACITY + 1] = {0};
  uint32_t edges[TOY_CAPACITY * TOY_FIELDS];
  uint32_t edge_count = 0;
  for (uint32_t node = 0; node < found.count; ++node) { /* The count grows as the walk finds more. */
    peers[node] = found.objects[node]->peer;
    for (int field = 0; field < TOY_FIELDS; ++field) {
      toy_object* target = found.objects[node]->fields[field];
      if (target != NULL && !target->marked) edges[edge_count++] = node_of(&found, target);
    }
    first_edge[node + 1] = edge_count;
  }

  const heapbridge_graph graph = {found.count, peers, first_edge, edges};
  uint8_t keep[TOY_CAPACITY];
  /* A failed round keeps every node, so the collection can go on. */
  if (heapbridge_round(heap->bridge, heap->env, &graph, keep) != HEAPBRIDGE_OK) {
    fprintf(stderr, "A round failed: %s\n", heapbridge_last_error());
  }
  for (uint32_t node = 0; node < found.count; ++node) found.objects[node]->marked = keep[node];
}

static int sweep(toy_heap* heap) {
  heapbridge_peer gone[TOY_CAPACITY];
  size_t gone_count = 0;
  int left = 0;
  for (toy_object* object = heap->objects; object < heap->objects + TOY_CAPACITY; ++object) {
    if (object->in_use && !object->marked && object->peer != 0) gone[gone_count++] = object->peer;
    object->in_use = object->marked;
    object->marked = false;
    left += object->in_use;
  }
  toy_check(heapbridge_peers_release(heap->bridge, heap->env, gone, gone_count));
  return left;
}

int toy_collect(toy_heap* heap) {
  for (toy_object* object = heap->objects; object < heap->objects + TOY_CAPACITY; ++object) {
    if (object->in_use && object->is_root) mark(object);
  }
  mark_what_java_holds(heap);
  return sweep(heap);
}
