// A log file that loses nothing when the process dies, without a system call for each record.
//
// Records are copied into a shared mapping of the file, so each is the kernel's as soon as append() returns.
// A buffer would lose its tail in a crash, and a write() for each record costs ten times as much. The file
// grows ahead of the records, by blank lines: a full disk fails that write and not a later store, and what a
// crash leaves is still text. Whatever cannot be mapped, such as a pipe, is written to instead.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstddef>
#include <mutex>
#include <string>
#include <string_view>

#include "refs/file_window.h"

namespace heapbridge::refs {

class LogFile {
 public:
  using Report = void (*)(std::string_view message);

  // Empties or makes the file. After its first failure, which it reports, it drops every record.
  LogFile(std::string path, Report report);
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;
  ~LogFile();

  // Any thread may append. No other record comes between the parts, and a newline ends them.
  void append(std::string_view first, std::string_view second = {});

  // Cuts off the blank lines. Later records are written one by one.
  void trim() noexcept;

  [[nodiscard]] bool is_at(const std::string& path) const;
  [[nodiscard]] bool has_failed() const { return has_failed_; }

 private:
  // Each returns an errno value, or 0.
  int open();
  int make_room(std::size_t size);
  int store(std::string_view first, std::string_view second, bool adds_newline);

  void stop_mapping() noexcept;
  void fail(int error);

  std::string path_;
  Report report_;
  pid_t owner_;
  int descriptor_ = -1;
  std::atomic<bool> has_failed_{false};

  std::mutex mutex_;
  bool is_mapped_ = false;
  FileWindow window_;
  off_t end_ = 0;  // Of the records.
};

}  // namespace heapbridge::refs
