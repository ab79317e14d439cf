#include "injector.h"

#include <execinfo.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <span>
#include <string_view>

namespace heapbridge::faults {
namespace {

// Nothing here may use operator new.
using ThreadName = std::array<char, 16>;

std::atomic<bool> armed{false};
std::mutex mutex;
Plan plan;
pthread_t arming_thread;
Outcome outcome;
std::int64_t chances = 0;
std::array<std::size_t, 1 << 14> failed_allocations;
std::size_t failed_allocation_count = 0;

bool strike(const char* function) {
  if (outcome.faults++ == 0) outcome.first_fault = function;
  return true;
}

bool is_unseen_allocation(std::size_t size) {
  std::array<void*, 8> stack{};
  backtrace(stack.data(), stack.size());
  const std::size_t fingerprint =
      size ^ std::hash<std::string_view>()({reinterpret_cast<const char*>(stack.data()), sizeof stack});
  if (std::ranges::count(std::span(failed_allocations).first(failed_allocation_count), fingerprint) != 0) {
    return false;
  }
  failed_allocations.at(failed_allocation_count++) = fingerprint;
  return true;
}

}  // namespace

bool watches_this_thread() {
  if (!armed) return false;
  const std::scoped_lock lock(mutex);
  if (plan.java_thread == nullptr) return pthread_equal(pthread_self(), arming_thread) != 0;
  ThreadName name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  return std::string_view(name.data()) == plan.java_thread;
}

bool strikes(Fault fault, const char* function, bool can_keep_failing) {
  const std::scoped_lock lock(mutex);
  if (!armed || fault != plan.fault) return false;
  ++chances;
  const bool repeats = plan.schedule == Schedule::kFromThen && can_keep_failing && chances > plan.nth;
  return (chances == plan.nth || repeats) && strike(function);
}

bool strikes_allocation(std::size_t size) {
  constexpr const char* kFunction = "operator new";
  if (!armed) return false;
  if (const std::scoped_lock lock(mutex); plan.schedule == Schedule::kFirstUnseen) {
    return armed && outcome.faults == 0 && is_unseen_allocation(size) && strike(kFunction);
  }
  return strikes(Fault::kAllocation, kFunction, true);
}

void count(std::int64_t Outcome::* counter, std::int64_t change) {
  const std::scoped_lock lock(mutex);
  outcome.*counter += change;
  outcome.most_locals = std::max(outcome.most_locals, outcome.locals);
}

void heapbridge_test_arm(const Plan* new_plan) {
  // The first backtrace loads a library, which should not happen inside a collector's pause.
  void* frame = nullptr;
  backtrace(&frame, 1);

  const std::scoped_lock lock(mutex);
  plan = *new_plan;
  arming_thread = pthread_self();
  outcome = {};
  chances = 0;
  armed = true;
}

void heapbridge_test_disarm(Outcome* result) {
  const std::scoped_lock lock(mutex);
  armed = false;
  *result = outcome;
}

}  // namespace heapbridge::faults
