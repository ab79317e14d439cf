#include "art/state.h"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <unordered_map>

namespace heapbridge::art {
namespace {

constexpr std::int64_t kMostLocals = 512;
constexpr std::int64_t kMostGlobals = 51'200;

struct Entry {
  jobject real;
  jobjectRefType kind;
  Thread* owner;
};

struct Tables {
  std::mutex mutex;
  std::unordered_map<jobject, Entry> entries;
  std::uintptr_t serial = 0;
  std::int64_t globals = 0;
  std::int64_t weak_globals = 0;
  std::vector<Thread*> native_threads;

  void count(jobjectRefType kind, int change) {
    if (kind == JNILocalRefType) {
      this_thread->locals += change;
      if (this_thread->locals > kMostLocals) violation("local reference table overflow");
      return;
    }
    (kind == JNIGlobalRefType ? globals : weak_globals) += change;
    if (globals > kMostGlobals) violation("global reference table overflow");
    if (weak_globals > kMostGlobals) violation("weak reference table overflow");
  }

  Entry find(jobject reference) {
    const auto found = entries.find(reference);
    if (found == entries.end()) violation("use of a deleted or invalid reference");
    if (found->second.kind == JNILocalRefType && found->second.owner != this_thread) {
      violation("use of another thread's local reference");
    }
    return found->second;
  }
};

Tables& tables() {
  static auto* instance = new Tables();  // Daemon threads outlive main().
  return *instance;
}

}  // namespace

void violation(const std::string& what) {
  // Not to stderr, which the tests capture.
  std::printf("JNI DETECTED ERROR IN APPLICATION: %s\n", what.c_str());
  (void)std::fflush(stdout);
  std::abort();
}

Thread* adopt_thread(JNIEnv* real, bool is_native) {
  this_thread = new Thread();
  this_thread->functions = function_table();
  this_thread->real = real;
  this_thread->is_native = is_native;
  const std::scoped_lock lock(tables().mutex);
  if (is_native) tables().native_threads.push_back(this_thread);
  return this_thread;
}

jobject add_reference(jobject real, jobjectRefType kind) {
  if (real == nullptr) return nullptr;
  const std::scoped_lock lock(tables().mutex);
  auto* reference = reinterpret_cast<jobject>(++tables().serial << 2 | kind);
  tables().entries.emplace(reference, Entry{.real = real, .kind = kind, .owner = this_thread});
  tables().count(kind, 1);
  if (kind == JNILocalRefType && !this_thread->frames.empty())
    this_thread->frames.back().push_back(reference);
  return reference;
}

jobject resolve(jobject reference) {
  if (reference == nullptr) return nullptr;
  const std::scoped_lock lock(tables().mutex);
  return tables().find(reference).real;
}

jobject remove_reference(jobject reference, jobjectRefType kind) {
  if (reference == nullptr) return nullptr;
  const std::scoped_lock lock(tables().mutex);
  const Entry entry = tables().find(reference);
  if (entry.kind != kind) violation("a reference was deleted as the wrong kind");
  tables().entries.erase(reference);
  tables().count(kind, -1);
  return entry.real;
}

jobjectRefType kind_of(jobject reference) {
  const std::scoped_lock lock(tables().mutex);
  const auto found = tables().entries.find(reference);
  return found == tables().entries.end() ? JNIInvalidRefType : found->second.kind;
}

Census census() {
  const std::scoped_lock lock(tables().mutex);
  Census result{.globals = tables().globals, .weak_globals = tables().weak_globals};
  for (const Thread* thread : tables().native_threads) {
    result.locals += thread->locals;
    result.pending_exceptions += thread->has_exception ? 1 : 0;
  }
  return result;
}

std::int64_t method_lookups() {
  return lookups;
}

void set_hooks(Hooks replacement) {
  hooks = std::move(replacement);
}

bool is_inside_call() {
  return inside_call;
}

}  // namespace heapbridge::art
