#pragma once

#include <heapbridge/heapbridge.h>

namespace heapbridge::jvm {

// Starts the process's one JVM, and leaves no thread attached. Throws Error. A caller may try again if the
// JVM was not found, but not once the JVM itself has failed; the message says which.
JavaVM* launch(const heapbridge_jvm_options& options);

}  // namespace heapbridge::jvm
