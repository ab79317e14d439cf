// All that differs between operating systems about files.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace heapbridge::analyzer {

// Input that cannot be used. The message is for the user.
class InputError final : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

// Unbuffered and binary. Paths are in UTF-8. Failures throw InputError.
class File {
 public:
  static File open(const std::string& path);  // "-" is standard input.
  static File create(const std::string& path);
  static File temporary(std::string name = "a temporary file");  // Gone once closed.

  // Waits for at least one byte. Returns 0 at the end.
  std::size_t read_some(std::span<char> into);
  void read_at(std::uint64_t offset, std::span<char> into);
  void write(std::string_view bytes);
  void seek(std::uint64_t offset);
  // Whether read_some would return at once, after waiting up to `patience`.
  bool wait_for_input(std::chrono::milliseconds patience) const;

  std::optional<std::uint64_t> size() const;  // Nothing for a pipe or a terminal.
  const std::string& name() const { return name_; }

 private:
  File(std::FILE* stream, std::string name);
  [[noreturn]] void fail(std::string_view action) const;

  std::shared_ptr<std::FILE> stream_;
  int descriptor_ = -1;
  std::string name_;
};

bool file_exists(const std::string& path);
std::uint64_t file_size(const std::string& path);  // 0 if it has none.
bool same_file(const std::string& a, const std::string& b);

}  // namespace heapbridge::analyzer
