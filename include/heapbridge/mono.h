/* libheapbridge_android as the bridge of Mono's collector, SGen. Mono is looked for only when one of these is
 * called. Each returns 0, or a heapbridge_status whose cause is in heapbridge_last_error(). */
#ifndef HEAPBRIDGE_MONO_H
#define HEAPBRIDGE_MONO_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, bugprone-reserved-identifier): this header is C,
 * and Mono chose a name in it. */
#include <heapbridge/heapbridge.h>

#ifdef __cplusplus
extern "C" {
#endif

struct _MonoImage;

/* Gives SGen the bridge's callbacks. heapbridge_mono_init does so too, but call this before mono_jit_init if
 * you can: SGen skips strings and other objects with no references only if their class loaded after it. */
HEAPBRIDGE_API int heapbridge_mono_register(void);

/* Finds the peer classes and the BridgeProcessing flag in `images`: those of Java.Interop, Mono.Android and
 * Mono.Android.Runtime. Call it on a thread that Mono knows, after heapbridge_android_init, and before any
 * managed code uses a peer class. Once it has succeeded, further calls change nothing. */
HEAPBRIDGE_API int heapbridge_mono_init(struct _MonoImage* const* images, size_t image_count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming, bugprone-reserved-identifier) */

#endif
