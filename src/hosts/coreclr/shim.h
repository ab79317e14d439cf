// CoreCLR loads this library as its garbage collector. It loads the runtime's own standalone collector in
// turn, and stands between the two only for the few calls below.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "hosts/coreclr/gc_interface.h"

namespace heapbridge::coreclr {

// A collection that has marked all that .NET's roots reach, and has cleared and finalized nothing yet.
struct Marking {
  Interface* heap;
  PromoteFunction promote;
  ScanContext* context;
  int generation;
  bool must_be_exact;  // A blocking full collection that the program asked for, or the last before it runs
                       // out.
};

// Visits one weak reference: clears it if its object is gone, or follows the object if it moves.
struct WeakScan {
  WeakScanFunction function;
  std::uintptr_t first;
  std::uintptr_t second;

  void operator()(Object** reference) const { function(reference, nullptr, first, second); }
};

class CollectorListener {
 public:
  // With the program stopped, on one thread at a time.
  virtual void after_marking(const Marking& marking) noexcept = 0;
  // Once finalizable objects have been revived, and again if objects move.
  virtual void scan_weak(const WeakScan& scan) noexcept = 0;
  virtual void before_restart(Interface* heap) noexcept = 0;

  // On a thread of the program, which another collection need not wait for.
  virtual void before_large_allocation() noexcept = 0;
  virtual void after_induced_collection() noexcept = 0;
  // Changes whenever a peer is let go.
  virtual std::int64_t progress() noexcept = 0;

 protected:
  ~CollectorListener() = default;
};

// Throws an Error that says what to do, unless the hooks are in place and have been seen to run in a
// collection that the program asked for.
void require_hooks();

// For the rest of the process's life.
void listen(CollectorListener& listener);

std::size_t heap_bytes();

bool is_finalizer_thread();
std::uint64_t finalizers_started();
// Waits until no finalizer is queued or running, but not for long: this thread may hold a lock they need.
void await_finalizers(std::chrono::milliseconds patience);

// While it lives, a full collection that this thread asks for need not be exact.
class InexactScope {
 public:
  InexactScope();
  InexactScope(const InexactScope&) = delete;
  InexactScope& operator=(const InexactScope&) = delete;
  ~InexactScope();
};

}  // namespace heapbridge::coreclr
