// Cuts text into chunks of whole lines, and refuses what is not text.
#pragma once

#include <string_view>
#include <vector>

#include "analyzer/input/text_source.h"

namespace heapbridge::analyzer {

// Mono glues its Finalizing records together, so a full reference table can come out as one 7 MB line.
inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20;

enum class ChunkSize { kAny, kFull };  // kFull waits for a pipe to give enough to judge the log by.

class ChunkReader {
 public:
  explicit ChunkReader(TextSource source) : source_(std::move(source)) {}

  // Lines that each end in '\n', valid until the next call; empty at the end. A writer that was killed leaves
  // runs of NULs. Each run, with the unfinished line before it, becomes one NUL at the start of a line.
  std::string_view next(ChunkSize size = ChunkSize::kAny);
  const std::string& name() const { return source_.name(); }

 private:
  void inspect_start(std::string_view start);
  void drop_unfinished(std::size_t from);

  TextSource source_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{256} << 10);
  std::size_t given_ = 0;
  std::size_t end_ = 0;
  bool started_ = false;
  bool ended_ = false;
  bool lines_end_in_cr_ = false;
};

// Removes the first line from a chunk, and returns it without its '\n'.
inline std::string_view take_line(std::string_view& chunk) {
  const std::string_view line = chunk.substr(0, chunk.find('\n'));
  chunk.remove_prefix(line.size() + 1);
  return line;
}

}  // namespace heapbridge::analyzer
