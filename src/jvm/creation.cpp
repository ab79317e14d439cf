#include "jvm/creation.h"

#include <fmt/format.h>
#include <gnu/libc-version.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "support/error.h"

namespace heapbridge::jvm {
namespace {

enum class State : std::uint8_t { kStarting, kRunning, kFailed };

// The end of what the JVM prints while it starts: the cause of a failure comes last.
class Transcript {
 public:
  void append(std::string_view text) noexcept {
    const std::scoped_lock lock(mutex_);
    for (const char character : text) ring_[written_++ % ring_.size()] = character;
  }

  std::string text() {
    const std::scoped_lock lock(mutex_);
    std::string result;
    for (size_t i = written_ - std::min(written_, ring_.size()); i < written_; ++i) {
      result += ring_[i % ring_.size()];
    }
    result.erase(result.find_last_not_of(" \n") + 1);
    return result.erase(0, result.find_first_not_of(" \n"));
  }

 private:
  std::mutex mutex_;
  std::array<char, 1500> ring_{};
  size_t written_ = 0;
};

// Globals, because the JVM's hooks take no context.
std::atomic<State> state = State::kStarting;
std::atomic<bool> exit_hook_ran = false;
Transcript transcript;
JavaVM* created_vm = nullptr;

void finish(State outcome) {
  State expected = State::kStarting;
  state.compare_exchange_strong(expected, outcome);
  state.notify_all();
}

[[gnu::format(printf, 2, 0)]] jint print_hook(FILE* stream, const char* format, va_list arguments) {
  if (state == State::kStarting) {
    std::array<char, 1024> line{};
    va_list copy;
    va_copy(copy, arguments);
    (void)std::vsnprintf(line.data(), line.size(), format, copy);
    va_end(copy);
    transcript.append(line.data());
  }
  // Without a hook the JVM's output is unbuffered, and a crash report must not be lost.
  const int length = std::vfprintf(stream, format, arguments);
  (void)std::fflush(stream);
  return length;
}

// If this returns, the process ends. Once the JVM runs, that is what System.exit() or a crash should do.
void abort_hook() {
  finish(State::kFailed);
  while (state == State::kFailed) pause();
}

void exit_hook(jint /*status*/) {
  exit_hook_ran = true;
  abort_hook();
}

// Some code calls exit() and no hook, such as the debugger agent when its options are wrong. The first thing
// that exit() does is destroy its caller's thread_locals, so it can be stopped there. From glibc 2.41 it
// takes a lock before that, and stopping it would hang the host's own exit.
class ExitTrap {
 public:
  ExitTrap() = default;
  ExitTrap(const ExitTrap&) = delete;
  ExitTrap& operator=(const ExitTrap&) = delete;
  ~ExitTrap() {
    if (state == State::kStarting && strverscmp(gnu_get_libc_version(), "2.41") < 0) abort_hook();
  }
};

void run_creation(CreateJavaVm create, std::vector<std::string> texts, std::vector<JavaVMOption> options) {
  thread_local const ExitTrap trap;
  for (size_t i = 0; i < texts.size(); ++i) options[i].optionString = texts[i].data();
  JavaVMInitArgs arguments{.version = JNI_VERSION_1_8,
                           .nOptions = static_cast<jint>(options.size()),
                           .options = options.data(),
                           .ignoreUnrecognized = JNI_FALSE};
  void* env = nullptr;
  const bool created = create(&created_vm, &env, &arguments) == JNI_OK;
  if (created) created_vm->DetachCurrentThread();
  finish(created ? State::kRunning : State::kFailed);
}

}  // namespace

JavaVM* create_vm(CreateJavaVm create, std::span<const std::string> options) {
  // The hooks come first, since they apply only to the options after them. The thread owns its arguments:
  // it may outlive this call.
  std::vector<std::string> texts{"vfprintf", "abort", "exit"};
  texts.insert(texts.end(), options.begin(), options.end());
  std::vector<JavaVMOption> hooks(texts.size());
  hooks[0].extraInfo = reinterpret_cast<void*>(print_hook);
  hooks[1].extraInfo = reinterpret_cast<void*>(abort_hook);
  hooks[2].extraInfo = reinterpret_cast<void*>(exit_hook);
  std::thread(run_creation, create, std::move(texts), std::move(hooks)).detach();

  state.wait(State::kStarting);
  if (state == State::kRunning) return created_vm;

  const std::string cause = transcript.text();
  throw Error(
      HEAPBRIDGE_INVALID_ARGUMENT,
      fmt::format("The JVM did not start:\n{}\nCorrect the JVM arguments (or JAVA_TOOL_OPTIONS) and run "
                  "the program again: a process cannot try twice.",
                  cause.empty() ? "It wrote the cause to standard output or standard error." : cause));
}

bool is_ending_the_process() {
  return exit_hook_ran;
}

}  // namespace heapbridge::jvm
