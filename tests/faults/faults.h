// The controls of libheapbridge_faults.so, a copy of the library whose surroundings fail on request.
// tests/dotnet/Faults declares the same types in C#.
#pragma once

#include <heapbridge/heapbridge.h>

#include <cstdint>

namespace heapbridge::faults {

enum class Fault : std::int32_t {
  kNone,            // Only count.
  kBeforeJavaCall,  // A JNI or JVMTI call fails, and has done nothing.
  kAfterJavaCall,   // It fails, but has had its effect.
  kAllocation,      // The library's operator new throws, on whichever thread.
  kJavaCollection,  // Java runs a full collection just before a call.
};

enum class Schedule : std::int32_t {
  kOnce,      // At the n-th chance.
  kFromThen,  // At the n-th, and at every later one that could really keep failing.
  // At the first allocation whose stack and size have not had a fault yet. A process keeps a round's buffers,
  // so counting alone would skip the allocations that an earlier attempt got past.
  kFirstUnseen,
};

struct Plan {
  Fault fault = Fault::kNone;
  Schedule schedule = Schedule::kOnce;
  std::int64_t nth = 0;               // From 1.
  const char* java_thread = nullptr;  // The name of the thread whose Java calls count; null for the caller.
};

// What happened while a plan was armed.
struct Outcome {
  std::int64_t faults = 0;
  const char* first_fault = "";  // The function's name.
  std::int64_t java_calls = 0;
  // References made, less those deleted.
  std::int64_t locals = 0;
  std::int64_t globals = 0;
  std::int64_t weak_globals = 0;
  std::int64_t most_locals = 0;
  // Injected exceptions that the thread has not cleared.
  std::int64_t pending_exceptions = 0;
};

extern "C" {
// Puts the injector between the process's JVM and all its callers. Call it once, on an attached thread.
HEAPBRIDGE_API bool heapbridge_test_intercept_java();
HEAPBRIDGE_API void heapbridge_test_arm(const Plan* plan);
HEAPBRIDGE_API void heapbridge_test_disarm(Outcome* outcome);
}

}  // namespace heapbridge::faults
