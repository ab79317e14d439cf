#include "hosts/coreclr/shim.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <thread>
#include <utility>

#include "hosts/coreclr/real_collector.h"
#include "round/decision.h"
#include "support/error.h"

namespace heapbridge::coreclr {
namespace {

constexpr std::size_t kLargeObjectBytes = 85000;  // Born old, so no young collection tells of them.
constexpr std::int32_t kLoadFailed = static_cast<std::int32_t>(0x80004005);  // E_FAIL.

// Each pass can uncover more: what hung behind dead wrappers, or behind finalizers.
constexpr int kLastResortPasses = 4;
constexpr std::chrono::milliseconds kFinalizerPatience{500};
constexpr std::chrono::milliseconds kSlowFinalizer{50};  // Nobody waits for one again after this long.

enum Hook : std::uint8_t { kMarked = 1, kScannedWeak = 2, kRestarted = 4, kInduced = 8, kAllHooks = 15 };

// Set while the runtime starts, and constant afterwards.
RealCollector real;
std::uint32_t engine_version = 0;
std::uint32_t collector_version = 0;
Interface* real_engine = nullptr;
std::array<void*, engine::kMethodCount> engine_methods;
Interface hooked_engine{engine_methods.data()};
Interface* the_heap = nullptr;
void* const* real_heap_methods = nullptr;
constexpr std::size_t kTypeInfoWords = 2;  // They precede a virtual table.
std::array<void*, kTypeInfoWords + heap::kMethodCount> heap_methods;

std::atomic<CollectorListener*> the_listener{nullptr};
std::atomic<unsigned> hooks_seen{0};
std::atomic<int> exact_demands{0};
std::atomic<bool> marking_in_background{false};
std::atomic<bool> finalizer_is_busy{false};
std::atomic<std::uint64_t> finalizer_count{0};
thread_local bool finalizer_here = false;
thread_local bool inexact_here = false;
// Background and foreground collections interleave, but on different threads.
thread_local PromoteFunction promote_here = nullptr;

CollectorListener* listener_at(Hook hook) {
  hooks_seen.fetch_or(hook, std::memory_order_relaxed);
  return the_listener.load(std::memory_order_acquire);
}

// Runs `body` in preemptive mode, in which a collection does not wait for this thread.
template <typename Body>
void without_holding_up_collections(const Body& body) {
  const bool switched = engine::EnablePreemptiveGC::call(real_engine);
  body();
  if (switched) engine::DisablePreemptiveGC::call(real_engine);
}

void scan_roots(Interface* /*self*/, PromoteFunction promote, int condemned, int oldest,
                ScanContext* context) {
  if (is_marking(context)) promote_here = promote;
  engine::GcScanRoots::call(real_engine, promote, condemned, oldest, context);
}

void before_scan_roots(Interface* /*self*/, int condemned, bool background, bool concurrent) {
  marking_in_background.store(background, std::memory_order_relaxed);
  engine::BeforeGcScanRoots::call(real_engine, condemned, background, concurrent);
}

void after_scan_roots(Interface* /*self*/, int condemned, int oldest, ScanContext* context) {
  if (CollectorListener* listener = listener_at(kMarked); listener != nullptr) {
    listener->after_marking({.heap = the_heap,
                             .promote = promote_here,
                             .context = context,
                             .generation = condemned,
                             .must_be_exact = condemned == round::kOldestGeneration &&
                                              exact_demands.load() > 0 &&
                                              !marking_in_background.load(std::memory_order_relaxed)});
  }
  engine::AfterGcScanRoots::call(real_engine, condemned, oldest, context);
}

// The runtime's table of sync blocks refers weakly to objects from outside the handle table, as ours does.
void scan_sync_blocks(Interface* /*self*/, WeakScanFunction scan, std::uintptr_t first,
                      std::uintptr_t second) {
  if (CollectorListener* listener = listener_at(kScannedWeak); listener != nullptr) {
    listener->scan_weak({.function = scan, .first = first, .second = second});
  }
  engine::SyncBlockCacheWeakPtrScan::call(real_engine, scan, first, second);
}

void restart(Interface* /*self*/, bool finished) {
  if (CollectorListener* listener = listener_at(kRestarted); listener != nullptr) {
    listener->before_restart(the_heap);
  }
  engine::RestartEE::call(real_engine, finished);
}

std::int32_t garbage_collect(Interface* self, int generation, bool low_memory, int mode) {
  const bool by_program = (mode & heap::kNonBlocking) == 0 && !inexact_here;
  const bool exact = by_program && (generation < 0 || generation >= round::kOldestGeneration);
  if (exact) ++exact_demands;
  const std::int32_t result = heap::GarbageCollect::in(real_heap_methods)(self, generation, low_memory, mode);
  if (exact) --exact_demands;
  if (CollectorListener* listener = listener_at(kInduced); listener != nullptr && by_program) {
    without_holding_up_collections([&] { listener->after_induced_collection(); });
  }
  return result;
}

Object* next_finalizable(Interface* self) {
  finalizer_here = true;
  finalizer_is_busy = true;
  Object* object = heap::GetNextFinalizable::in(real_heap_methods)(self);
  if (object != nullptr) ++finalizer_count;
  finalizer_is_busy = object != nullptr;
  return object;
}

Object* allocate(Interface* self, AllocationContext* context, std::size_t size, std::uint32_t flags) {
  const heap::Alloc::Function real_allocate = heap::Alloc::in(real_heap_methods);
  CollectorListener* listener = the_listener.load(std::memory_order_acquire);
  if (listener == nullptr) return real_allocate(self, context, size, flags);
  if (size >= kLargeObjectBytes) without_holding_up_collections([&] { listener->before_large_allocation(); });
  Object* object = real_allocate(self, context, size, flags);

  // Null means OutOfMemoryException. The collections that led to it kept every candidate, so decide them.
  for (int pass = 0; object == nullptr && pass < kLastResortPasses; ++pass) {
    const std::int64_t progress = listener->progress();
    (void)garbage_collect(self, round::kOldestGeneration, false, heap::kBlocking);
    without_holding_up_collections([] { await_finalizers(kFinalizerPatience); });
    object = real_allocate(self, context, size, flags);
    if (pass > 0 && listener->progress() == progress) break;
  }
  return object;
}

bool versions_are_known() {
  return engine_version == kKnownEngineVersion && collector_version == kKnownCollectorVersion;
}

Interface* hook_engine(Interface* engine) {
  real_engine = engine;
  // The engine's object has no state, so the methods left alone do not mind being called on ours.
  std::copy_n(engine->methods, engine_methods.size(), engine_methods.begin());
  engine::RestartEE::replace(engine_methods.data(), restart);
  engine::GcScanRoots::replace(engine_methods.data(), scan_roots);
  engine::BeforeGcScanRoots::replace(engine_methods.data(), before_scan_roots);
  engine::AfterGcScanRoots::replace(engine_methods.data(), after_scan_roots);
  engine::SyncBlockCacheWeakPtrScan::replace(engine_methods.data(), scan_sync_blocks);
  return &hooked_engine;
}

void hook_heap(Interface* heap) {
  the_heap = heap;
  real_heap_methods = heap->methods;
  std::copy_n(heap->methods - kTypeInfoWords, heap_methods.size(), heap_methods.begin());
  void** methods = heap_methods.data() + kTypeInfoWords;
  heap::GarbageCollect::replace(methods, garbage_collect);
  heap::GetNextFinalizable::replace(methods, next_finalizable);
  heap::Alloc::replace(methods, allocate);
  heap->methods = methods;
}

}  // namespace

void require_hooks() {
  if (real.initialize == nullptr) {
    throw Error(
        HEAPBRIDGE_UNAVAILABLE,
        "heapbridge is not hooked into the .NET garbage collector. The application's own project must "
        "reference the HeapBridge package, or its runtimeconfig.json must set \"System.GC.Name\" to "
        "\"libheapbridge.so\", with that file beside it. DOTNET_GCName and DOTNET_GCPath must not be set.");
  }
  if (!versions_are_known()) {
    throw Error(
        HEAPBRIDGE_UNAVAILABLE,
        fmt::format("this .NET runtime's garbage collector has interface version {} (engine {}), and "
                    "heapbridge knows only version {} (engine {}). Run on .NET 10, or update heapbridge.",
                    collector_version, engine_version, kKnownCollectorVersion, kKnownEngineVersion));
  }
  if (hooks_seen.load() != kAllHooks) {
    throw Error(HEAPBRIDGE_UNAVAILABLE,
                "this .NET runtime's garbage collector did not call heapbridge's hooks as expected. Run on a "
                "released .NET 10, or update heapbridge.");
  }
}

void listen(CollectorListener& listener) {
  the_listener.store(&listener, std::memory_order_release);
}

std::size_t heap_bytes() {
  return heap::GetCurrentObjSize::call(the_heap);
}

bool is_finalizer_thread() {
  return finalizer_here;
}

std::uint64_t finalizers_started() {
  return finalizer_count.load();
}

void await_finalizers(std::chrono::milliseconds patience) {
  using Clock = std::chrono::steady_clock;
  static std::atomic<std::uint64_t> stuck_finalizer{0};
  const Clock::time_point deadline = Clock::now() + patience;
  std::uint64_t running = 0;
  Clock::time_point running_since;
  while (!finalizer_here && (heap::GetNumberOfFinalizable::call(the_heap) != 0 || finalizer_is_busy)) {
    const Clock::time_point now = Clock::now();
    const std::uint64_t started = finalizer_is_busy ? finalizers_started() : 0;
    if (std::exchange(running, started) != started) running_since = now;
    if (running != 0 && now - running_since > kSlowFinalizer) stuck_finalizer = running;
    if (now > deadline || (running != 0 && running == stuck_finalizer)) return;
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
}

InexactScope::InexactScope() {
  inexact_here = true;
}

InexactScope::~InexactScope() {
  inexact_here = false;
}

// NOLINTBEGIN(readability-identifier-naming): the names that CoreCLR looks for.
extern "C" HEAPBRIDGE_API void GC_VersionInfo(VersionInfo* version) {
  if (catch_errors([] { real = load_real_collector(); }) != HEAPBRIDGE_OK) {
    (void)std::fprintf(stderr, "heapbridge: %s\n", last_error());
    return;
  }
  engine_version = version->major;
  real.version_info(version);
  collector_version = version->major;
}

extern "C" HEAPBRIDGE_API std::int32_t GC_Initialize(Interface* engine, Interface** heap,
                                                     void** handle_manager, void* debugger_variables) {
  if (real.initialize == nullptr) return kLoadFailed;
  if (!versions_are_known()) return real.initialize(engine, heap, handle_manager, debugger_variables);
  const std::int32_t result = real.initialize(hook_engine(engine), heap, handle_manager, debugger_variables);
  if (result == 0) hook_heap(*heap);
  return result;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace heapbridge::coreclr
