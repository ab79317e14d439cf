// Calls JNI_CreateJavaVM so that a failure cannot end the process.
//
// HotSpot returns an error only for options that it cannot parse. For most others (a heap that is too small,
// two collectors, a missing agent) it prints a message and ends the process. So the JVM is created on a
// thread of its own, with hooks that report such an end to the caller and then block for ever.
#pragma once

#include <jni.h>

#include <span>
#include <string>

namespace heapbridge::jvm {

using CreateJavaVm = decltype(&JNI_CreateJavaVM);

// Call at most once in a process. No thread is left attached. Throws an Error that quotes what the JVM
// printed.
JavaVM* create_vm(CreateJavaVm create, std::span<const std::string> options);

// Whether that JVM has stopped, and is about to call exit() or is inside it.
bool is_ending_the_process();

}  // namespace heapbridge::jvm
