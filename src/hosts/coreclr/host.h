#pragma once

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>

#include "api/log.h"
#include "hosts/coreclr/heap_walker.h"
#include "hosts/coreclr/peer_generations.h"
#include "hosts/coreclr/shim.h"
#include "round/mirror_thread.h"
#include "round/pacer.h"
#include "round/reference_limit.h"
#include "round/rounds.h"
#include "round/slot_store.h"

namespace heapbridge::coreclr {

// Laid out as HeapBridge.Bridge.HostOptions.
struct HostOptions {
  void (*collect)(int generation);  // Runs a blocking .NET collection, and may be called on any thread.
  std::int64_t heap_limit;
  std::int64_t reference_limit;  // 0 for none.
  bool always_exact;
};

// The bridge of a CoreCLR process. It is never destroyed, since a collection can come at any time.
class Host final : CollectorListener, round::PacedHost {
 public:
  static void start(JavaVM* vm, const HostOptions& options);
  // Null until start() has succeeded.
  static Host* instance() { return instance_.load(std::memory_order_acquire); }

  round::Handle add_peer(JNIEnv* env, jobject object, round::Kind kind);
  void collect_java();

  [[nodiscard]] round::SlotStore& store() { return store_; }
  [[nodiscard]] round::Pacer& pacer() { return pacer_; }
  std::int64_t progress() noexcept override { return rounds_.progress(); }

 private:
  Host(JavaVM* vm, JNIEnv* env, const HostOptions& options);

  void collect_for(const char* cause, int generation, round::RoundKind kind) noexcept;
  [[nodiscard]] std::string_view cause_of(const Marking& marking) const;

  void after_marking(const Marking& marking) noexcept override;
  void scan_weak(const WeakScan& scan) noexcept override;
  void before_restart(Interface* heap) noexcept override;
  void before_large_allocation() noexcept override { pacer_.before_large_allocation(); }
  void after_induced_collection() noexcept override;

  void collect(int generation, round::RoundKind kind) noexcept override {
    collect_for("pacing", generation, kind);
  }
  std::size_t revived_peers() noexcept override { return revived_peers_.load(); }
  void await_finalizers(std::chrono::milliseconds patience) noexcept override {
    coreclr::await_finalizers(patience);
  }
  bool is_finalizer_thread() noexcept override { return coreclr::is_finalizer_thread(); }
  std::int64_t heap_bytes() noexcept override;
  std::uint64_t peers_made() noexcept override { return peers_made_.load(std::memory_order_relaxed); }

  static inline std::atomic<Host*> instance_{nullptr};

  JavaVM* vm_;
  HostOptions options_;
  api::LogLease log_;
  round::MirrorThread mirror_thread_;
  round::SlotStore store_;
  round::Rounds rounds_;

  // Threads in native code run on during a pause, and may be making peers.
  std::mutex generations_mutex_;
  PeerGenerations generations_;
  HeapWalker walker_;
  int generation_ = 0;  // Of the collection in progress.
  std::size_t unmarked_peers_ = 0;
  std::atomic<std::size_t> revived_peers_{0};
  std::atomic<std::uint64_t> peers_made_{0};
  std::atomic<const char*> requested_for_{nullptr};  // Why the bridge itself is asking for a collection.
  std::optional<round::ReferenceLimit> limit_;

  round::Pacer pacer_;  // Last, since it needs the store open.
};

}  // namespace heapbridge::coreclr
