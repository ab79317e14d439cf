// Visual Studio's Device Log may export its rows newest first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/input/chunk_reader.h"

namespace heapbridge::analyzer {

// Judges by the times in the first chunk of a log, or where those are missing, by its counts.
bool is_newest_first(std::string_view chunk);

// Gives a log's rows last first. A row is a line with a header, and the bare lines that continue it.
class RowReverser {
 public:
  // Copies `first` and the rest of `chunks` to a temporary file.
  RowReverser(std::string_view first, ChunkReader& chunks);

  // Returns whole lines, or nothing at the end, and sets the number of the line before them.
  std::string_view next(std::uint64_t& line_before);

 private:
  struct Piece {
    std::size_t size;
    std::uint64_t line_before;
  };

  static void find_rows(std::string_view text, std::uint64_t& lines, std::vector<Piece>& rows);

  File spool_ = File::temporary();
  std::uint64_t unread_ = 0;
  std::vector<Piece> blocks_;  // Each starts with a row.
  std::string block_;
  std::vector<Piece> rows_;
  std::string_view rest_;
};

}  // namespace heapbridge::analyzer
