// What the debug.mono.* properties ask for.
#pragma once

namespace heapbridge::android {

// Starts the log by `log_options`, or by debug.mono.log if that is null. Only the first call does anything:
// other threads may be logging after it.
void apply_settings(const char* log_options);

int max_global_references() noexcept;

}  // namespace heapbridge::android
