// Lets HotSpot and a host runtime both turn hardware faults into exceptions.
//
// Left alone, HotSpot replaces the host's SIGSEGV handler and calls it on the thread's own stack. CoreCLR
// assumes that it was called on the alternate stack, and overwrites live frames. So one handler stands in
// front of both: it runs on the alternate stack, and asks the JVM first.
//
// SIGPIPE and SIGXFSZ stay with the JVM, whose handler ignores them unless the host has its own.
#pragma once

#include <array>
#include <csignal>

namespace heapbridge::jvm {

// libjvm's JVM_handle_linux_signal. Returns nonzero if the signal was the JVM's.
using JvmSignalHandler = int (*)(int signal, siginfo_t* info, void* context, int abort_if_unrecognized);

// These make the JVM accept our handler, and leave SIGINT, SIGTERM, SIGHUP and SIGQUIT to the host.
inline constexpr std::array kSignalOptions{"-XX:+AllowUserSignalHandlers", "-XX:-UseSignalChaining", "-Xrs"};

// Call once, before the JVM is created.
void install_fault_handler(JvmSignalHandler jvm_handler);

// Call on each thread that will run both Java and host code. CoreCLR's alternate stack has 12 KiB, and the
// kernel's signal frame and HotSpot's handler can need more; this gives the thread a larger one until it
// ends.
void ensure_signal_stack() noexcept;

}  // namespace heapbridge::jvm
