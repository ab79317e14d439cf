// All that differs between a device and a desktop.
#pragma once

#include <jni.h>

#include <string>

#include "refs/log.h"

namespace heapbridge::android {

struct Property {
  const char* name;      // On a device.
  const char* variable;  // In a desktop's environment.
};

// Empty if it is not set.
std::string read_property(const Property& property);

// Makes the folder in which a log's relative path starts, and returns it with a last slash. Empty for the
// working directory.
std::string make_log_folder();

// Logcat, or stderr.
refs::Console system_console();

// Whether the JVM would complain of a new signal handler, as HotSpot does under -Xcheck:jni.
bool watches_signal_handlers(JavaVM* vm) noexcept;

}  // namespace heapbridge::android
