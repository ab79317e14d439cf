#include "analyzer/input/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <poll.h>
#endif

#include "analyzer/input/printable.h"

namespace heapbridge::analyzer {
namespace {

namespace fs = std::filesystem;

fs::path native_path(const std::string& utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

#ifdef _WIN32

std::FILE* open_stream(const std::string& path, bool writing) {
  return _wfopen(native_path(path).c_str(), writing ? L"wb" : L"rb");
}

std::FILE* binary_input() {
  _setmode(_fileno(stdin), _O_BINARY);
  return stdin;
}

// tmpfile() would use the root of the drive, where only an administrator may write.
std::FILE* temporary_stream() {
  wchar_t path[MAX_PATH];
  if (GetTempFileNameW(fs::temp_directory_path().c_str(), L"hb", 0, path) == 0) return nullptr;
  return _wfopen(path, L"w+bTD");
}

bool readable(int descriptor, std::chrono::milliseconds patience) {
  const auto pipe = reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
  for (constexpr std::chrono::milliseconds kStep{10};; patience -= kStep) {
    DWORD waiting = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &waiting, nullptr) || waiting > 0) return true;
    if (patience.count() <= 0) return false;
    Sleep(static_cast<DWORD>(kStep.count()));
  }
}

#else

std::FILE* open_stream(const std::string& path, bool writing) {
  return std::fopen(path.c_str(), writing ? "wb" : "rb");
}

std::FILE* binary_input() {
  return stdin;
}

// tmpfile() would ignore TMPDIR.
std::FILE* temporary_stream() {
  std::string path = fs::temp_directory_path() / "heapbridge-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) return nullptr;
  unlink(path.c_str());
  return fdopen(descriptor, "w+b");
}

bool readable(int descriptor, std::chrono::milliseconds patience) {
  pollfd wanted{descriptor, POLLIN, 0};
  return poll(&wanted, 1, static_cast<int>(patience.count())) != 0;
}

#endif

}  // namespace

File::File(std::FILE* stream, std::string name) : name_(std::move(name)) {
  if (!stream) fail("open");
  stream_.reset(stream, [](std::FILE* open) {
    if (open != stdin) std::fclose(open);
  });
  descriptor_ = fileno(stream);
}

File File::open(const std::string& path) {
  if (path == "-") return {binary_input(), "standard input"};
  std::string name = printable(path);
  std::error_code ignored;
  if (fs::is_directory(native_path(path), ignored)) throw InputError(name + " is a folder, not a log");
  return {open_stream(path, false), std::move(name)};
}

File File::create(const std::string& path) {
  std::string name = printable(path);
  return {open_stream(path, true), std::move(name)};
}

File File::temporary(std::string name) {
  return {temporary_stream(), std::move(name)};
}

void File::fail(std::string_view action) const {
  const char* reason = std::strerror(errno);
  throw InputError("cannot " + std::string(action) + " " + name_ + ": " + reason);
}

std::size_t File::read_some(std::span<char> into) {
  while (true) {
    const auto count = ::read(descriptor_, into.data(), static_cast<unsigned>(into.size()));
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) fail("read");
  }
}

void File::read_at(std::uint64_t offset, std::span<char> into) {
  seek(offset);
  while (!into.empty()) {
    const std::size_t count = read_some(into);
    if (count == 0) throw InputError(name_ + " shrank while it was being read");
    into = into.subspan(count);
  }
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto count = ::write(descriptor_, bytes.data(), static_cast<unsigned>(bytes.size()));
    if (count >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      fail("write");
    }
  }
}

void File::seek(std::uint64_t offset) {
  static_assert(sizeof(off_t) == 8);
  if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail("seek in");
}

bool File::wait_for_input(std::chrono::milliseconds patience) const {
  return readable(descriptor_, patience);
}

std::optional<std::uint64_t> File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return static_cast<std::uint64_t>(status.st_size);
}

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return fs::exists(native_path(path), ignored);
}

std::uint64_t file_size(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(native_path(path), error);
  return error ? 0 : size;
}

bool same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return a == b || fs::equivalent(native_path(a), native_path(b), ignored);
}

}  // namespace heapbridge::analyzer
