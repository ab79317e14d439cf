// SGen asks for verdicts on whichever thread collected, with the world running but its own lock held. So
// nothing here may allocate in Mono's heap, and no object moves until the answer is given.
//
// That thread may be unknown to Java, and attaching it would take Java locks whose holder can be waiting for
// SGen's. It may also have an exception pending, or little stack. So it only reads Mono's objects, and then
// waits while a thread attached beforehand does the round. That one is unknown to Mono, and never calls it.
#pragma once

#include <condition_variable>
#include <mutex>
#include <span>
#include <vector>

#include "hosts/android/host.h"
#include "hosts/android/worker.h"
#include "hosts/mono/peer_classes.h"
#include "hosts/mono/runtime.h"
#include "round/control_blocks/components.h"
#include "round/control_blocks/round_spew.h"

namespace heapbridge::mono {

// Never destroyed, like its thread.
class SgenBridge {
 public:
  // Throws Error.
  SgenBridge(const Runtime& mono, std::span<Image* const> images, android::Host& host);

  [[nodiscard]] const PeerClasses& peer_classes() const { return peer_classes_; }

  // Sets is_alive in each component, and nulls the handles of the dead.
  void decide(std::span<Component* const> components, std::span<const CrossReference> references) noexcept;
  // Not mono_gc_wait_for_bridge_processing, with which Mono 6.8 aborts under a P/Invoke if it has to wait.
  void wait_for_round() { const std::scoped_lock lock(round_mutex_); }

 private:
  // AndroidRuntimeInternal.BridgeProcessing, which tells managed code that waiting is worth a native call.
  class ProcessingFlag {
   public:
    ProcessingFlag(const Runtime& mono, std::span<Image* const> images);
    void set(const Runtime& mono, bool value) const;

   private:
    VTable* vtable_;
    Field* field_;
  };

  void read(std::span<Component* const> components, std::span<const CrossReference> references);
  void run_on_worker();
  void run() noexcept;

  Runtime mono_;
  android::Host& host_;
  PeerClasses peer_classes_;
  ProcessingFlag processing_;
  round::Components components_;
  std::vector<round::PeerDescription> descriptions_;  // Of each peer, if spew is on.
  std::mutex round_mutex_;                            // Held for longer than the flag is set.
  std::mutex mutex_;
  std::condition_variable decided_;
  bool is_decided_ = false;
  android::Worker worker_;  // Last, so that its thread starts only if nothing threw.
};

}  // namespace heapbridge::mono
