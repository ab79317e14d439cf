// What the debug.mono.* properties ask for.
#pragma once

#include <jni.h>

namespace heapbridge::android {

// Starts the log by debug.mono.log and then `log_options`, which may be null. A log that is on stays as it
// is, since other threads may be writing to it. One thread at a time may call this.
void apply_settings(JavaVM* vm, const char* log_options);

int max_global_references() noexcept;

}  // namespace heapbridge::android
