/* libheapbridge_android: the native GC bridge that .NET for Android's managed code expects.
 * docs/android.md says how to link it into the runtime's host.
 *
 * No function aborts, lets a C++ exception out, or leaves a new Java exception pending. Failures go to
 * logcat, or off Android to stderr. */
#ifndef HEAPBRIDGE_ANDROID_H
#define HEAPBRIDGE_ANDROID_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, bugprone-reserved-identifier): this header is C,
 * and the runtime chose its names. */
#include <heapbridge/heapbridge.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Start-up ---- */

/* Call this before the first round, on a thread that can see the app's classes, as in JNI_OnLoad.
 * `log_options` adds to debug.mono.log, and may be NULL. Returns 0, or a heapbridge_status whose
 * cause is in heapbridge_last_error(). Once it has succeeded, further calls change nothing. */
HEAPBRIDGE_API int heapbridge_android_init(JavaVM* vm, const char* log_options);

/* ---- CoreCLR and NativeAOT ---- */

/* How every version of the runtime's control block begins. The bridge touches nothing after these. */
typedef struct heapbridge_control_block {
  jobject handle;  /* NULL once the peer is dead or disposed. */
  int handle_type; /* A jobjectRefType. */
} heapbridge_control_block;

typedef struct heapbridge_handle_context {
  int32_t identity_hash_code;
  heapbridge_control_block* control_block;
} heapbridge_handle_context;

typedef struct heapbridge_component {
  size_t count; /* May be 0. */
  heapbridge_handle_context** contexts;
} heapbridge_component;

typedef struct heapbridge_cross_reference {
  size_t source; /* Indices of components. */
  size_t destination;
} heapbridge_cross_reference;

/* The runtime's MarkCrossReferencesArgs. */
typedef struct heapbridge_cross_references {
  size_t component_count;
  heapbridge_component* components;
  size_t cross_reference_count;
  heapbridge_cross_reference* cross_references;
} heapbridge_cross_references;

typedef void (*heapbridge_round_callback)(heapbridge_cross_references* round);

/* Starts the bridge's thread, and returns the function by which the collector posts a round to it. That
 * thread calls `started`, decides the round, and calls `finished`, exactly once whatever fails. A peer died
 * if its handle is then NULL. Returns NULL if a callback is NULL, or if it has succeeded before. */
HEAPBRIDGE_API heapbridge_round_callback clr_initialize_gc_bridge(heapbridge_round_callback started,
                                                                  heapbridge_round_callback finished);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, bugprone-reserved-identifier) */

#endif
