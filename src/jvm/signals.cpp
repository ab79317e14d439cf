#include "jvm/signals.h"

#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <system_error>

namespace heapbridge::jvm {
namespace {

constexpr std::array kFaults{SIGSEGV, SIGBUS, SIGFPE, SIGILL};

std::atomic<JvmSignalHandler> offer_to_jvm;
std::array<struct sigaction, NSIG> host_actions;

bool offer_to_host(int signal, siginfo_t* info, void* context) {
  const struct sigaction& host = host_actions[static_cast<size_t>(signal)];
  if (host.sa_handler == SIG_DFL || host.sa_handler == SIG_IGN) return false;
  if ((host.sa_flags & SA_SIGINFO) != 0) {
    host.sa_sigaction(signal, info, context);
  } else {
    host.sa_handler(signal);
  }
  // A handler declines a fault by restoring the default action.
  struct sigaction now{};
  return sigaction(signal, nullptr, &now) != 0 || now.sa_handler != SIG_DFL;
}

void handle_fault(int signal, siginfo_t* info, void* context) {
  const int saved_errno = errno;
  const JvmSignalHandler jvm = offer_to_jvm;
  if (jvm(signal, info, context, /*abort_if_unrecognized=*/0) == 0 && !offer_to_host(signal, info, context)) {
    // A real crash. The JVM writes its hs_err report and ends the process.
    jvm(signal, info, context, /*abort_if_unrecognized=*/1);
  }
  errno = saved_errno;
}

// Replaces this thread's alternate stack, and puts the old one back so that its owner can free it. That
// happens in time: thread_local destructors run before the pthread key destructors that CoreCLR uses.
class SignalStack {
 public:
  SignalStack() noexcept {
    if (sigaltstack(nullptr, &previous_) != 0) return;
    if ((previous_.ss_flags & SS_DISABLE) == 0 && previous_.ss_size >= kSize) return;

    void* memory =
        mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) return;
    const stack_t stack{.ss_sp = memory, .ss_flags = 0, .ss_size = kSize};
    const auto guard_size = static_cast<size_t>(getpagesize());
    if (mprotect(memory, guard_size, PROT_NONE) == 0 && sigaltstack(&stack, nullptr) == 0) {
      memory_ = memory;
    } else {
      munmap(memory, kSize);
    }
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;
  ~SignalStack() {
    if (memory_ != nullptr && sigaltstack(&previous_, nullptr) == 0) munmap(memory_, kSize);
  }

 private:
  static constexpr size_t kSize = size_t{128} * 1024;  // Address space: only touched pages cost memory.

  stack_t previous_{};
  void* memory_ = nullptr;
};

}  // namespace

void install_fault_handler(JvmSignalHandler jvm_handler) {
  offer_to_jvm = jvm_handler;
  for (const int signal : kFaults) {
    struct sigaction& host = host_actions[static_cast<size_t>(signal)];
    if (sigaction(signal, nullptr, &host) != 0) throw std::system_error(errno, std::system_category());

    // Keep the host's mask and its choice of stack: its handler relies on both.
    struct sigaction front = host;
    front.sa_sigaction = handle_fault;
    front.sa_flags = (host.sa_flags & (SA_ONSTACK | SA_NODEFER)) | SA_SIGINFO | SA_RESTART;
    if (sigaction(signal, &front, nullptr) != 0) throw std::system_error(errno, std::system_category());
  }
}

void ensure_signal_stack() noexcept {
  thread_local const SignalStack stack;
}

}  // namespace heapbridge::jvm
