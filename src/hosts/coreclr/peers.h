// What calls between .NET and Java need from the bridge. All of it throws Error, and none of it may be used
// before heapbridge_clr_start() has succeeded.
//
// Every function that takes a handle needs its caller to keep the peer's .NET object reachable until it
// returns: that is what stops the slot from being recycled, or joining a round, meanwhile.
#pragma once

#include <jni.h>

#include <atomic>
#include <cstdint>

#include "jvm/references.h"
#include "round/handle.h"

namespace heapbridge::coreclr {

// A word of native memory that refers weakly to a peer's .NET object, and that the GC keeps up to date.
// Only managed code may read or write it, as `Unsafe.AsRef<object?>(cell)`.
using Cell = void*;

struct NewPeer {
  round::Handle handle;
  Cell* cell;
};

// Roots `object` in a new slot. Managed code must then store the .NET object in the cell, before Java can
// see a holder, or else call abandon_peer(). The slot is recycled once that object is gone: no finalizer is
// needed.
NewPeer add_peer(JNIEnv* env, jobject object, round::Kind kind);
void abandon_peer(round::Handle handle) noexcept;

// The cell of the slot that `handle` names, or null if it names none. The slot may have been recycled, so
// managed code must compare the handle of the object it loads.
Cell* find_cell(round::Handle handle) noexcept;

// The door for a holder that Java hands over, in an upcall or as a result. Keep a local reference to the
// Java half, load the .NET object from its cell, and only then call this, before any user code sees it.
// Throws HEAPBRIDGE_PEER_DISPOSED for a disposed holder. Two loads unless a deferred round has the peer.
void rescue_peer(JNIEnv* env, round::Handle handle);

// The same door, for managed code to pass with no call. Once it has loaded the .NET object from `cell`, the
// holder needs no rescue if `claim` is zero or else `pin` is not null. Keep in step with Upcalls.cs.
struct Door {
  Cell* cell = nullptr;
  const std::atomic<std::uint32_t>* claim = nullptr;
  const std::atomic<jobject>* pin = nullptr;
};

// All null unless the peer is live.
Door find_door(round::Handle handle) noexcept;

// Rescues the peer and returns its Java object. Throws HEAPBRIDGE_PEER_DISPOSED or HEAPBRIDGE_PEER_FREED.
jvm::Local<> peer_object(JNIEnv* env, round::Handle handle);

// The same, but with no JNI call. The reference turns null if the peer is disposed and Java then collects.
jweak peer_weak_reference(JNIEnv* env, round::Handle handle);

void dispose_peer(JNIEnv* env, round::Handle handle);

// Call before each call into Java, holding no lock: if the Java heap is filling, it runs a .NET collection.
// `callee` is any address that stands for the method.
void pace_call(JNIEnv* env, const void* callee) noexcept;

// The program may now drop what it holds and try again.
void note_java_out_of_memory() noexcept;

}  // namespace heapbridge::coreclr
