#include "hosts/coreclr/host.h"

#include <pthread.h>

#include <algorithm>
#include <array>
#include <future>
#include <optional>
#include <thread>
#include <utility>

#include "jvm/threads.h"
#include "round/peers.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

// Returns once the thread is attached to the JVM.
template <typename Body>
void start_thread(JavaVM* vm, const char* name, Body body) {
  std::promise<void> attached;
  std::future<void> result = attached.get_future();
  std::thread([vm, name, body, attached = std::move(attached)]() mutable {
    const refs::BridgeScope scope;
    JNIEnv* env = nullptr;
    try {
      env = jvm::attach_current_thread(vm, name);
    } catch (...) {
      attached.set_exception(std::current_exception());
      return;
    }
    (void)pthread_setname_np(pthread_self(), name);
    attached.set_value();
    body(env);
  }).detach();
  result.get();
}

}  // namespace

Host::Host(JavaVM* vm, JNIEnv* env, const HostOptions& options)
    : vm_(vm),
      options_(options),
      store_([this] { mirror_thread_.note_java_collection(); }),
      rounds_(store_.slots(), store_.statistics(), mirror_thread_),
      generations_(store_.slots()),
      walker_(store_.slots(), generations_),
      pacer_(store_.open(env), rounds_, mirror_thread_, *this, options.heap_limit) {
  if (options.reference_limit == 0) return;
  limit_.emplace(store_, options.reference_limit, [this] {
    store_.statistics().add(&round::Counters::requested_host_collections, 1);
    collect_for("reference-limit", round::kOldestGeneration, round::RoundKind::kExact);
  });
}

void Host::start(JavaVM* vm, const HostOptions& options) {
  require_hooks();
  if (instance() != nullptr) return;
  auto* host = new Host(vm, jvm::attach_current_thread(vm), options);
  start_thread(vm, "bridge mirror", [host](JNIEnv* env) {
    round::SlotStore::View java(host->store_, env);
    host->mirror_thread_.run(host->rounds_, java, [host] { host->pacer_.wake(); });
  });
  start_thread(vm, "bridge pacer", [host](JNIEnv* env) { host->pacer_.run(env); });
  listen(*host);
  instance_.store(host, std::memory_order_release);
}

round::Handle Host::add_peer(JNIEnv* env, jobject object, round::Kind kind) {
  if (limit_) limit_->before_new_peer(env);
  const round::Handle handle = store_.add(env, object, kind);
  try {
    const std::scoped_lock lock(generations_mutex_);
    generations_.add(round::index_of(handle));
    peers_made_.store(peers_made() + 1, std::memory_order_relaxed);
  } catch (const std::bad_alloc&) {
    round::SlotStore::View java(store_, env);
    round::dispose(java, store_.slots(), handle);
    throw;
  }
  return handle;
}

void Host::collect_java() {
  const round::TimeScope timer(store_.statistics(), &round::Counters::forced_java_ns);
  store_.statistics().add(&round::Counters::forced_java_collections, 1);
  store_.collector().force(jvm::attach_current_thread(vm_));
}

void Host::after_marking(const Marking& marking) noexcept {
  const round::TimeScope timer(store_.statistics(), &round::Counters::host_pause_ns);
  const std::scoped_lock lock(generations_mutex_);
  generations_.condemn(marking.generation);
  generation_ = marking.generation;
  walker_.begin(marking);
  const bool exact = marking.must_be_exact || options_.always_exact;
  rounds_.decide(walker_, marking.generation, exact ? round::RoundKind::kExact : round::RoundKind::kDeferred,
                 cause_of(marking));
  unmarked_peers_ = static_cast<std::size_t>(std::ranges::count_if(
      generations_.condemned(), [&](round::SlotIndex peer) { return !walker_.is_marked(peer); }));
}

void Host::scan_weak(const WeakScan& scan) noexcept {
  const round::TimeScope timer(store_.statistics(), &round::Counters::host_pause_ns);
  const std::scoped_lock lock(generations_mutex_);
  const std::size_t gone = generations_.scan(scan, rounds_);
  revived_peers_ += std::max(std::exchange(unmarked_peers_, 0), gone) - gone;
}

void Host::before_restart(Interface* heap) noexcept {
  const round::TimeScope timer(store_.statistics(), &round::Counters::host_pause_ns);
  const std::scoped_lock lock(generations_mutex_);
  generations_.sort(heap);
  rounds_.end_collection();
  pacer_.after_host_collection(std::exchange(generation_, 0));
}

// A program that asks for a collection expects dead wrappers to have let go when it returns.
void Host::after_induced_collection() noexcept {
  if (rounds_.is_behind()) mirror_thread_.drain();
}

std::string_view Host::cause_of(const Marking& marking) const {
  constexpr std::array<std::string_view, 3> kGenerations{"gen0", "gen1", "gen2"};
  if (const char* cause = requested_for_.load(); cause != nullptr) return cause;
  return marking.must_be_exact ? "explicit" : kGenerations[static_cast<std::size_t>(marking.generation)];
}

void Host::collect_for(const char* cause, int generation, round::RoundKind kind) noexcept {
  std::optional<InexactScope> inexact;
  if (kind == round::RoundKind::kDeferred) inexact.emplace();
  requested_for_ = cause;
  options_.collect(generation);
  requested_for_ = nullptr;
}

std::int64_t Host::heap_bytes() noexcept {
  return static_cast<std::int64_t>(coreclr::heap_bytes());
}

}  // namespace heapbridge::coreclr
