// A file's bytes as UTF-8: inflated if they are gzip, and converted if they are UTF-16.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "analyzer/input/file.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace heapbridge::analyzer {

// Called before each read, with the number of bytes that the last one took.
using ReadHook = std::function<void(File&, std::size_t)>;

class TextSource {
 public:
  TextSource(File file, ReadHook hook);

  // `into` must have room for a character. Returns 0 at the end.
  std::size_t read(std::span<char> into);
  const std::string& name() const { return file_.name(); }

 private:
  // Bytes that were read, and that the next stage has yet to take.
  struct Backlog {
    std::vector<char> bytes;
    std::size_t taken = 0;

    std::string_view rest() const { return {bytes.data() + taken, bytes.size() - taken}; }
    std::size_t drain(std::span<char> into);
    // Reads until `wanted` bytes are waiting. False if the input ends first.
    template <typename Read>
    bool fill(std::size_t wanted, const Read& read);
  };
  enum class Encoding { kUtf8, kUtf16Little, kUtf16Big };

  std::size_t read_file(std::span<char> into);
  std::size_t read_inflated(std::span<char> into);
  std::size_t read_converted(std::span<char> into);

  File file_;
  ReadHook hook_;
  std::size_t last_read_ = 0;
  Backlog raw_;
  Backlog inflated_;
  std::shared_ptr<z_stream_s> inflater_;
  Encoding encoding_ = Encoding::kUtf8;
};

}  // namespace heapbridge::analyzer
