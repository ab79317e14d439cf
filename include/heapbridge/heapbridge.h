/* heapbridge: collect garbage across a host runtime's heap and a Java heap.
 *
 * An embedder pairs its own objects with Java objects (peers). When its collector finds holders that
 * none of its roots reach, it passes their object graph to heapbridge_round(), and keeps what that
 * tells it to keep. docs/c-api.md walks through a whole embedder.
 *
 * Any thread may call any function with its own JNIEnv. No function aborts, lets a C++ exception out,
 * or leaves a new Java exception pending. */
#ifndef HEAPBRIDGE_HEAPBRIDGE_H
#define HEAPBRIDGE_HEAPBRIDGE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this header is C. */
#include <jni.h>
#include <stddef.h>
#include <stdint.h>

#define HEAPBRIDGE_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef enum heapbridge_status {
  HEAPBRIDGE_OK = 0,
  HEAPBRIDGE_INVALID_ARGUMENT = 1,
  HEAPBRIDGE_OUT_OF_MEMORY = 2,
  HEAPBRIDGE_JAVA_FAILURE = 3,  /* A JNI call failed, or Java would not collect. */
  HEAPBRIDGE_UNAVAILABLE = 4,   /* No usable JVM or host runtime. */
  HEAPBRIDGE_PEER_DISPOSED = 5, /* Disposed by the program. */
  HEAPBRIDGE_PEER_FREED = 6,    /* Its Java object was collected. */
  HEAPBRIDGE_PEER_UNKNOWN = 7,  /* Released, or never made. */
  HEAPBRIDGE_LIMIT_EXCEEDED = 8
} heapbridge_status;

/* Why this thread's last failed call failed, in UTF-8. Valid until its next failure. */
HEAPBRIDGE_API const char* heapbridge_last_error(void);

/* ---- The JVM (optional: a bridge also works on a JVM that you started) ---- */

typedef struct heapbridge_jvm_options {
  const char* java_home;         /* NULL: from JAVA_HOME, else from `java` on PATH. */
  const char* const* class_path; /* Folders and jars; a last component `*` means every jar there. */
  size_t class_path_count;
  const char* const* arguments; /* Such as "-Xmx256m". */
  size_t argument_count;
} heapbridge_jvm_options;

/* Starts the process's JVM, with heapbridge.jar from beside this library, and leaves the host its signals.
 * `options` may be NULL. */
HEAPBRIDGE_API heapbridge_status heapbridge_jvm_start(const heapbridge_jvm_options* options, JavaVM** vm);

/* This thread's JNIEnv. A new thread is attached as a daemon with the application's context class loader,
 * and detached when it ends. */
HEAPBRIDGE_API heapbridge_status heapbridge_jvm_attach(JavaVM* vm, JNIEnv** env);

/* ---- The reference log (docs/logging.md) ---- */

/* The strings must last until this thread's next event. */
typedef struct heapbridge_caller {
  const char* thread_name; /* NULL if it has none. */
  int64_t thread_id;       /* Already set to the operating system's. */
  const char* stack; /* NULL, or frames such as "   at Type.Method() in File:line 3\n", innermost first. */
} heapbridge_caller;

/* Any field may be NULL. Neither callback may call heapbridge. */
typedef struct heapbridge_log_options {
  const char* items; /* Such as "gref=refs.txt,gc". They follow those in HEAPBRIDGE_LOG. */
  /* Takes the place of stderr, and gets every event. `priority` is 3 (debug), 4 (info) or 5 (warning), as on
   * Android. `line` has no newline. Calls never overlap. */
  void (*write)(void* context, int priority, const char* tag, const char* line);
  /* Says which thread and stack are making or disposing a peer. Runs on that thread. */
  void (*describe_caller)(void* context, heapbridge_caller* caller);
  void* context;
} heapbridge_log_options;

/* Closes the process's log and starts another. Allowed only while there is no bridge, and no other call is
 * running. Without it, the first bridge starts the log from HEAPBRIDGE_LOG. An unknown item or an unwritable
 * file is a warning on the console, not an error. */
HEAPBRIDGE_API heapbridge_status heapbridge_log_start(const heapbridge_log_options* options);

/* Whether the log that was started has anything to record. */
HEAPBRIDGE_API int heapbridge_log_is_on(void);

/* ---- Bridges ---- */

typedef struct heapbridge_bridge heapbridge_bridge;

/* The JVM must be able to load the classes in heapbridge.jar. Runs one full Java collection. */
HEAPBRIDGE_API heapbridge_status heapbridge_create(JNIEnv* env, heapbridge_bridge** bridge);

/* Releases every remaining peer. No other call on `bridge` may be running. */
HEAPBRIDGE_API void heapbridge_destroy(heapbridge_bridge* bridge, JNIEnv* env);

/* Once the process's references reach 90% of `limit`, heapbridge_peer_create() first calls `collect`, which
 * should run the host's collector. That backs off while it frees little, and the types that hold the most
 * are named on the console. No peer is refused. 0 is no limit. No other call on `bridge` may be running. */
HEAPBRIDGE_API heapbridge_status heapbridge_set_reference_limit(heapbridge_bridge* bridge, int64_t limit,
                                                                void (*collect)(void* context),
                                                                void* context);

/* ---- Peers ---- */

/* Never 0, never changes, and is never given to another peer of the same bridge. */
typedef uint64_t heapbridge_peer;

typedef enum heapbridge_peer_kind {
  HEAPBRIDGE_WRAPPER = 1, /* The host's handle on any Java object. */
  HEAPBRIDGE_HOLDER = 2   /* A host object that Java can call. Its Java half implements heapbridge.Holder,
                             and belongs to this peer alone. */
} heapbridge_peer_kind;

/* Pairs `object` with a new peer, which keeps it alive. A bridge holds at most 2^26 peers. */
HEAPBRIDGE_API heapbridge_status heapbridge_peer_create(heapbridge_bridge* bridge, JNIEnv* env,
                                                        jobject object, heapbridge_peer_kind kind,
                                                        heapbridge_peer* peer);

/* The same, with the host object's type and identity hash for the log. */
HEAPBRIDGE_API heapbridge_status heapbridge_peer_create_named(heapbridge_bridge* bridge, JNIEnv* env,
                                                              jobject object, heapbridge_peer_kind kind,
                                                              const char* type_name, uint32_t host_hash,
                                                              heapbridge_peer* peer);

/* A new local reference to the peer's Java object, or one of the HEAPBRIDGE_PEER_ errors. */
HEAPBRIDGE_API heapbridge_status heapbridge_peer_object(heapbridge_bridge* bridge, JNIEnv* env,
                                                        heapbridge_peer peer, jobject* object);

/* Lets go of the Java object now. Safe while other threads use the peer, and safe to repeat. */
HEAPBRIDGE_API heapbridge_status heapbridge_peer_dispose(heapbridge_bridge* bridge, JNIEnv* env,
                                                         heapbridge_peer peer);

/* Recycles peers whose host objects are gone, so that no other thread can be using them.
 * An unknown peer is an error, but the others are still released. */
HEAPBRIDGE_API heapbridge_status heapbridge_peers_release(heapbridge_bridge* bridge, JNIEnv* env,
                                                          const heapbridge_peer* peers, size_t count);

/* ---- Rounds ---- */

/* The host objects that only unreached holders reach, numbered from 0. Leave out what host roots reach. */
typedef struct heapbridge_graph {
  uint32_t node_count;          /* At most 2^30. */
  const heapbridge_peer* peers; /* Each node's peer, or 0 for a plain object. */
  const uint32_t* first_edge;   /* node_count + 1 ascending offsets into `edges`, from 0. */
  const uint32_t* edges;        /* Node n refers to edges[first_edge[n]] ... edges[first_edge[n + 1] - 1]. */
} heapbridge_graph;

/* Runs an exact round: mirrors the graph in Java, forces a full Java collection, and sets keep[n] to 1 if a
 * surviving holder reaches node n, else to 0. No host code may reach the graph's objects meanwhile.
 * On any error, every node is kept. A Java exception that was pending stays pending. */
HEAPBRIDGE_API heapbridge_status heapbridge_round(heapbridge_bridge* bridge, JNIEnv* env,
                                                  const heapbridge_graph* graph, uint8_t* keep);

/* ---- Statistics ---- */

/* Later versions only add fields at the end. */
typedef struct heapbridge_statistics {
  int64_t peers;                      /* Now: neither disposed, freed nor released. */
  int64_t slots;                      /* Now: peers not yet released, and mirror arrays. */
  int64_t rounds;                     /* Exact and deferred. */
  int64_t exact_rounds;               /* Each waits for a full Java collection. */
  int64_t forced_java_collections;    /* Full collections that a caller waited for. */
  int64_t requested_java_collections; /* Asked for in the background, by pacing. */
  int64_t requested_host_collections; /* Asked of the host runtime, by pacing. */
  int64_t freed_holders;
  int64_t rescues;           /* Uses of a peer that a deferred round had unrooted. */
  int64_t failures;          /* Failed rounds. Each kept alive whatever it left in doubt. */
  int64_t undecided_bytes;   /* Now: host memory that waits for a verdict. */
  int64_t walked_objects;    /* Graph nodes, over all rounds. */
  int64_t mirrored_edges;    /* References written into the Java heap, over all rounds. */
  int64_t walk_ns;           /* Reading the host's graph. */
  int64_t reduce_ns;         /* Reducing it to a mirror. */
  int64_t mirror_ns;         /* Writing mirrors, reading verdicts and clearing. */
  int64_t forced_java_ns;    /* Waiting for forced Java collections. */
  int64_t host_pause_ns;     /* All that the bridge added to the host collector's pauses. */
  int64_t global_references; /* Now, in the whole process: rooted peers. The log's grefc. */
  int64_t weak_references;   /* Now, in the whole process: unrooted peers. The log's gwrefc. */
} heapbridge_statistics;

/* Fills the first `size` bytes of `statistics`; pass sizeof(heapbridge_statistics). */
HEAPBRIDGE_API heapbridge_status heapbridge_get_statistics(const heapbridge_bridge* bridge,
                                                           heapbridge_statistics* statistics, size_t size);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
