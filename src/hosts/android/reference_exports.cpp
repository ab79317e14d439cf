// The counter and log exports. Those that only Mono needs are in hosts/mono.
#include <heapbridge/monodroid.h>

#include "hosts/android/settings.h"
#include "refs/counters.h"
#include "refs/records.h"

namespace {

using namespace heapbridge::refs;

std::string_view view_of(const char* text) {
  return text == nullptr ? std::string_view() : text;
}

// As the exports get it: nothing is measured while the log is off.
struct RawCaller {
  const char* thread_name;
  int thread_id;
  const char* stack;

  [[nodiscard]] Caller measure() const {
    return {.thread_name = view_of(thread_name), .thread_id = thread_id, .stack = view_of(stack)};
  }
};

Counts add(Strength strength, int change) {
  return counters.add(strength == Strength::kGlobal ? Counts{.global = change} : Counts{.weak = change});
}

Counts record_created(Strength strength, Reference source, Reference made, RawCaller caller) {
  const Counts counts = add(strength, 1);
  if (is_on(Topic::kGlobals)) log_created(strength, counts, source, made, caller.measure());
  return counts;
}

void record_deleted(Strength strength, Reference reference, RawCaller caller) {
  const Counts counts = add(strength, -1);
  if (is_on(Topic::kGlobals)) log_deleted(strength, counts, reference, caller.measure());
}

}  // namespace

int _monodroid_gref_get() {
  return counters.read().global;
}

int _monodroid_gref_inc() {
  return add(Strength::kGlobal, 1).global;
}

int _monodroid_gref_dec() {
  return add(Strength::kGlobal, -1).global;
}

int _monodroid_weak_gref_get() {
  return counters.read().weak;
}

int _monodroid_weak_gref_inc() {
  return add(Strength::kWeak, 1).weak;
}

int _monodroid_weak_gref_dec() {
  return add(Strength::kWeak, -1).weak;
}

int _monodroid_max_gref_get() {
  return heapbridge::android::max_global_references();
}

int _monodroid_gref_log_new(jobject source, char source_type, jobject made, char made_type,
                            const char* thread_name, int thread_id, const char* stack, int) {
  return record_created(Strength::kGlobal, reference_to(source, source_type), reference_to(made, made_type),
                        {thread_name, thread_id, stack})
      .global;
}

void _monodroid_gref_log_delete(jobject handle, char type, const char* thread_name, int thread_id,
                                const char* stack, int) {
  record_deleted(Strength::kGlobal, reference_to(handle, type), {thread_name, thread_id, stack});
}

void _monodroid_weak_gref_new(jobject source, char source_type, jobject made, char made_type,
                              const char* thread_name, int thread_id, const char* stack, int) {
  record_created(Strength::kWeak, reference_to(source, source_type), reference_to(made, made_type),
                 {thread_name, thread_id, stack});
}

void _monodroid_weak_gref_delete(jobject handle, char type, const char* thread_name, int thread_id,
                                 const char* stack, int) {
  record_deleted(Strength::kWeak, reference_to(handle, type), {thread_name, thread_id, stack});
}

void _monodroid_lref_log_new(int count, jobject handle, char type, const char* thread_name, int thread_id,
                             const char* stack, int) {
  if (!is_on(Topic::kLocals)) return;
  log_local_created(count, reference_to(handle, type), RawCaller{thread_name, thread_id, stack}.measure());
}

void _monodroid_lref_log_delete(int count, jobject handle, char type, const char* thread_name, int thread_id,
                                const char* stack, int) {
  if (!is_on(Topic::kLocals)) return;
  log_local_deleted(count, reference_to(handle, type), RawCaller{thread_name, thread_id, stack}.measure());
}

void _monodroid_gref_log(const char* message) {
  if (is_on(Topic::kGlobals)) log_text(view_of(message));
}
