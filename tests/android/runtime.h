// What .NET for Android would be in this process: the bridge, and its counters.
#pragma once

#include <functional>
#include <string>

#include "bridge_library.h"

namespace heapbridge::test::runtime {

// Loads the shared library at `path`, or takes the static one if that is empty.
void start(const std::string& path, const char* log_options);

const driver::BridgeLibrary& bridge();
// Returns once the bridge has done all that it does after `finished`.
void settle();

int globals();
int weak_globals();
// As managed code counts and logs a reference of its own.
void count_created(jobject global);
void count_deleted(jobject handle, bool is_weak);

// What Runtime.gc() does, if not collect.
inline std::function<void()> instead_of_gc;

}  // namespace heapbridge::test::runtime
