#include "refs/file_window.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace heapbridge::refs {
namespace {

constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which older headers lack and older kernels refuse.

// The log has two files at most.
constinit std::array<std::atomic<FileWindow*>, 4> mapped_windows{};
struct sigaction previous_action;
constinit std::atomic<bool> is_forbidden{false};

bool replace_entry(FileWindow* from, FileWindow* to) {
  return std::ranges::any_of(mapped_windows, [&](std::atomic<FileWindow*>& entry) {
    FileWindow* expected = from;
    return entry.compare_exchange_strong(expected, to);
  });
}

}  // namespace

void FileWindow::forbid() noexcept {
  is_forbidden = true;
}

bool FileWindow::map(int descriptor, off_t begin, off_t end) noexcept {
  if (is_forbidden) return false;
  static const bool is_guarded = [] {
    struct sigaction action{};
    action.sa_sigaction = on_bus_error;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    return sigaction(SIGBUS, &action, &previous_action) == 0;
  }();
  if (!is_guarded) return false;

  begin_ = begin - begin % sysconf(_SC_PAGESIZE);
  size_ = static_cast<std::size_t>(end - begin_);
  void* memory = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, begin_);
  if (memory == MAP_FAILED) return false;
  memory_ = static_cast<char*>(memory);
  (void)madvise(memory, size_, kPopulateWrite);  // Far cheaper than a fault for each page.
  if (replace_entry(nullptr, this)) return true;
  unmap();
  return false;
}

void FileWindow::unmap() noexcept {
  if (memory_ == nullptr) return;
  (void)replace_entry(this, nullptr);
  (void)munmap(memory_, size_);
  memory_ = nullptr;
  has_faulted_ = false;
}

void FileWindow::on_bus_error(int signal, siginfo_t* info, void* context) {
  const auto* address = static_cast<const char*>(info->si_addr);
  for (FileWindow* window : mapped_windows) {
    if (window == nullptr || address < window->memory_ || address >= window->memory_ + window->size_)
      continue;
    window->has_faulted_ = true;
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
    if (mmap(window->memory_, window->size_, PROT_READ | PROT_WRITE, kFlags, -1, 0) != MAP_FAILED) return;
  }

  if (previous_action.sa_handler == SIG_DFL || previous_action.sa_handler == SIG_IGN) {
    (void)sigaction(signal, &previous_action, nullptr);
    (void)raise(signal);
  } else if ((previous_action.sa_flags & SA_SIGINFO) != 0) {
    previous_action.sa_sigaction(signal, info, context);
  } else {
    previous_action.sa_handler(signal);
  }
}

}  // namespace heapbridge::refs
