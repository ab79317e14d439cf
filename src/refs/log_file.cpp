#include "refs/log_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <limits>
#include <system_error>
#include <thread>
#include <utility>

namespace heapbridge::refs {
namespace {

// A short log leaves few blank lines, and a long one makes few system calls.
constexpr off_t kLeastGrowth = 16 << 10;
constexpr off_t kMostGrowth = 1 << 20;
constexpr off_t kLargestWrite = 128 << 10;

bool is_open_as(int descriptor, const std::string& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

// Takes the lock if it is free. Not flock(), which would stop .NET programs from reading the file.
bool is_locked_by_another(int descriptor) {
  constexpr int kSetOpenFileLock = 37;  // F_OFD_SETLK, which older headers lack and older kernels refuse.
  struct flock64 whole{};
  whole.l_type = F_WRLCK;
  return fcntl(descriptor, kSetOpenFileLock, &whole) != 0 && errno == EAGAIN;
}

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return 0;
}

// Writing past the process's limit would kill it with SIGXFSZ.
off_t size_limit() {
  rlimit limit{};
  (void)getrlimit(RLIMIT_FSIZE, &limit);
  return static_cast<off_t>(std::min<rlim_t>(limit.rlim_cur, std::numeric_limits<off_t>::max()));
}

// A record holds the lock for less time than it takes to fall asleep. Yielding between tries lets the holder
// write several in a row, from its own cache.
std::unique_lock<std::mutex> lock_eagerly(std::mutex& mutex) {
  constexpr int kLongestRest = 256;
  for (int rest = 8; rest <= kLongestRest; rest *= 2) {
    if (std::unique_lock lock(mutex, std::try_to_lock); lock) return lock;
    for (int i = 0; i < rest; ++i) std::this_thread::yield();
  }
  return std::unique_lock(mutex);
}

}  // namespace

LogFile::LogFile(std::string path, Report report)
    : path_(std::move(path)), report_(report), owner_(getpid()) {
  int error = open();
  if (error == EWOULDBLOCK) {  // Such as a child that inherited HEAPBRIDGE_LOG.
    const std::string taken = std::exchange(path_, fmt::format("{}.{}", path_, owner_));
    report_(fmt::format("another process is logging to '{}', so this one logs to '{}'", taken, path_));
    (void)close(descriptor_);
    error = open();
  }
  if (error != 0) fail(error);
}

LogFile::~LogFile() {
  trim();
  if (descriptor_ >= 0) (void)close(descriptor_);
}

int LogFile::open() {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!is_open_as(stream, path_)) continue;
    descriptor_ = fcntl(stream, F_DUPFD_CLOEXEC, 0);
    return descriptor_ < 0 ? errno : 0;
  }
  struct stat status{};
  is_mapped_ = stat(path_.c_str(), &status) != 0 || S_ISREG(status.st_mode);
  // Opening must not wait for a pipe's reader. Writing may.
  descriptor_ =
      ::open(path_.c_str(), (is_mapped_ ? O_RDWR | O_CREAT : O_WRONLY) | O_CLOEXEC | O_NONBLOCK, 0666);
  if (descriptor_ < 0 || fcntl(descriptor_, F_SETFL, O_APPEND) != 0) return errno;
  if (!is_mapped_) return 0;
  if (is_locked_by_another(descriptor_)) return EWOULDBLOCK;
  return ftruncate(descriptor_, 0) == 0 ? 0 : errno;
}

bool LogFile::is_at(const std::string& path) const {
  return path == path_ || is_open_as(descriptor_, path);
}

void LogFile::append(std::string_view first, std::string_view second) {
  const bool adds_newline = !(second.empty() ? first : second).ends_with('\n');
  const std::unique_lock lock = lock_eagerly(mutex_);
  if (has_failed_) return;
  int error = store(first, second, adds_newline);
  // Someone has cut the file short, as log rotation does: go on from its new end.
  if (error == 0 && window_.has_faulted()) error = store(first, second, adds_newline);
  if (error == 0 && window_.has_faulted()) error = EIO;
  if (error != 0) fail(error);
}

int LogFile::store(std::string_view first, std::string_view second, bool adds_newline) {
  const std::size_t size = first.size() + second.size() + (adds_newline ? 1 : 0);
  if (is_mapped_ && !window_.holds(end_, size)) {
    if (const int error = make_room(size); error != 0) return error;
  }
  if (!is_mapped_)
    return write_all(descriptor_, fmt::format("{}{}{}", first, second, adds_newline ? "\n" : ""));

  // The padding is newlines already.
  std::ranges::copy(second, std::ranges::copy(first, window_.at(end_)).out);
  end_ += static_cast<off_t>(size);
  return 0;
}

int LogFile::make_room(std::size_t size) {
  window_.unmap();
  off_t length = lseek(descriptor_, 0, SEEK_END);
  if (length < 0) return errno;
  end_ = std::min(end_, length);
  const off_t limit = size_limit();
  if (limit - end_ < static_cast<off_t>(size)) return EFBIG;

  const off_t needed = end_ + static_cast<off_t>(size);
  const off_t step = std::clamp(end_, kLeastGrowth, kMostGrowth) / kLeastGrowth * kLeastGrowth;
  const off_t wanted = limit - needed < step ? limit : (needed / step + 1) * step;
  static const std::string& blank_lines = *new std::string(kLargestWrite, '\n');
  while (length < wanted) {
    const off_t amount = std::min(wanted - length, kLargestWrite);
    const int error = write_all(descriptor_, {blank_lines.data(), static_cast<std::size_t>(amount)});
    length = error == 0 ? length + amount : lseek(descriptor_, 0, SEEK_END);
    if (error == 0) continue;
    if (length < needed) return error;
    break;
  }
  if (!window_.map(descriptor_, end_, length)) stop_mapping();
  return 0;
}

void LogFile::trim() noexcept {
  // A forked child that exits must not cut its parent's file.
  if (getpid() != owner_) return;
  const std::scoped_lock lock(mutex_);
  stop_mapping();
}

void LogFile::stop_mapping() noexcept {
  if (!std::exchange(is_mapped_, false)) return;
  window_.unmap();
  if (lseek(descriptor_, 0, SEEK_END) > end_) std::ignore = ftruncate(descriptor_, end_);
}

void LogFile::fail(int error) {
  has_failed_ = true;
  if (end_ == 0) is_mapped_ = false;  // The file may be another process's.
  stop_mapping();
  report_(fmt::format("cannot write the log '{}': {}. The program goes on without it", path_,
                      std::generic_category().message(error)));
}

}  // namespace heapbridge::refs
