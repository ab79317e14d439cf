/* The reference counters and log of libheapbridge_android, as .NET for Android's managed code imports them.
 *
 * Any thread may call these, even before heapbridge_android_init; until then nothing is logged. Strings are
 * UTF-8, may be NULL, and are never written to. A type is 'L' (local), 'G' (global), 'W' (weak) or 'I'. */
#ifndef HEAPBRIDGE_MONODROID_H
#define HEAPBRIDGE_MONODROID_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, bugprone-reserved-identifier): this header is C,
 * and the runtime chose its names. */
#include <heapbridge/heapbridge.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Counting. Each returns the count after its change, if it makes one. ---- */

HEAPBRIDGE_API int _monodroid_gref_get(void);
HEAPBRIDGE_API int _monodroid_gref_inc(void);
HEAPBRIDGE_API int _monodroid_gref_dec(void);
HEAPBRIDGE_API int _monodroid_weak_gref_get(void);
HEAPBRIDGE_API int _monodroid_weak_gref_inc(void);
HEAPBRIDGE_API int _monodroid_weak_gref_dec(void);

/* 51,200, or what debug.mono.max_grefc said when first read. */
HEAPBRIDGE_API int _monodroid_max_gref_get(void);

/* ---- Counting and logging. These count even while the log is off: call one of them or one of the above.
 * ---- */

/* Returns the new count. */
HEAPBRIDGE_API int _monodroid_gref_log_new(jobject source, char source_type, jobject made, char made_type,
                                           const char* thread_name, int thread_id, const char* stack,
                                           int stack_is_writable);
HEAPBRIDGE_API void _monodroid_gref_log_delete(jobject handle, char type, const char* thread_name,
                                               int thread_id, const char* stack, int stack_is_writable);
HEAPBRIDGE_API void _monodroid_weak_gref_new(jobject source, char source_type, jobject made, char made_type,
                                             const char* thread_name, int thread_id, const char* stack,
                                             int stack_is_writable);
HEAPBRIDGE_API void _monodroid_weak_gref_delete(jobject handle, char type, const char* thread_name,
                                                int thread_id, const char* stack, int stack_is_writable);

/* ---- Logging alone ---- */

/* `count` is the caller's own count of this thread's local references. */
HEAPBRIDGE_API void _monodroid_lref_log_new(int count, jobject handle, char type, const char* thread_name,
                                            int thread_id, const char* stack, int stack_is_writable);
HEAPBRIDGE_API void _monodroid_lref_log_delete(int count, jobject handle, char type, const char* thread_name,
                                               int thread_id, const char* stack, int stack_is_writable);

/* Writes one line to the gref log, whether or not `message` ends in a newline. A lone newline writes none. */
HEAPBRIDGE_API void _monodroid_gref_log(const char* message);

/* ---- For Mono ---- */

/* Returns once no round is running. Until heapbridge_mono_init has succeeded, it returns at once. */
HEAPBRIDGE_API void _monodroid_gc_wait_for_bridge_processing(void);

/* System.identityHashCode, for .NET 8 and 9. NULL if Java cannot be asked. */
HEAPBRIDGE_API void* _monodroid_get_identity_hash_code(JNIEnv* env, void* object);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, bugprone-reserved-identifier) */

#endif
