#pragma once

#include <sys/types.h>

#include <atomic>
#include <csignal>
#include <cstddef>

namespace heapbridge::refs {

// A writable mapping of part of a file, which cannot kill the process. If the file is cut short under it, a
// store would raise SIGBUS; instead the window turns into scratch memory, and says that it has faulted.
class FileWindow {
 public:
  FileWindow() = default;
  FileWindow(const FileWindow&) = delete;
  FileWindow& operator=(const FileWindow&) = delete;
  ~FileWindow() { unmap(); }

  // For a process whose signal handlers must stay as they are: from now on, no file can be mapped.
  static void forbid() noexcept;

  // Returns false if the file cannot be mapped.
  [[nodiscard]] bool map(int descriptor, off_t begin, off_t end) noexcept;
  void unmap() noexcept;

  [[nodiscard]] bool holds(off_t offset, std::size_t size) const {
    return memory_ != nullptr && !has_faulted() && static_cast<std::size_t>(offset - begin_) + size <= size_;
  }
  [[nodiscard]] char* at(off_t offset) const { return memory_ + (offset - begin_); }
  [[nodiscard]] bool has_faulted() const {
    std::atomic_signal_fence(std::memory_order_seq_cst);  // After the stores that may have faulted.
    return has_faulted_.load(std::memory_order_relaxed);
  }

 private:
  static void on_bus_error(int signal, siginfo_t* info, void* context);

  char* memory_ = nullptr;
  std::size_t size_ = 0;
  off_t begin_ = 0;
  std::atomic<bool> has_faulted_{false};
};

}  // namespace heapbridge::refs
