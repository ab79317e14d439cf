// One file as a stream of entries, oldest first, each given to its run.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>

#include "analyzer/input/chunk_reader.h"
#include "analyzer/parse/entry.h"
#include "analyzer/parse/newest_first.h"
#include "analyzer/parse/record_parser.h"
#include "analyzer/parse/replay.h"
#include "analyzer/parse/wrapper.h"

namespace heapbridge::analyzer {

enum class RowOrder { kDetect, kAsGiven };

class LogReader final : public EntryStream {
 public:
  LogReader(File file, std::uint16_t input, RowOrder order, ReadHook hook);

  bool next(Entry& entry) override;

 private:
  struct Run {
    RunId id = 0;
    std::int64_t least_live = 0;  // By the last event.
    std::uint32_t last_thread = 0;
    bool announced = false;  // By heapbridge, which marks every start.
    Replay replay{};
  };
  // A line that Visual Studio may print again in its other wrapper.
  struct Echo {
    std::uint64_t fingerprint = 0;
    bool bracketed = false;
  };

  bool next_chunk();
  bool begin_line(Record& record);
  bool take_frames(Record& record);
  bool read_notice(Record& record);
  bool place(Entry& entry);
  bool is_echo(const Record& event);
  Run& run_of(std::uint32_t pid);

  ChunkReader chunks_;
  std::optional<RowReverser> reverser_;
  bool order_is_known_;
  std::uint16_t input_;
  std::string_view chunk_;
  std::string_view message_;
  std::uint64_t line_ = 0;

  Unwrapper unwrapper_;
  RecordParser parser_;

  boost::unordered_flat_map<std::uint32_t, Run> runs_;
  Run* run_ = nullptr;  // That of pid_.
  RunId next_run_;
  std::uint32_t pid_ = 0;
  std::uint32_t crashed_pid_ = 0;
  std::uint32_t connection_ = 0;          // How many times logcat has begun.
  std::array<bool, 2> seen_bracketed_{};  // Whether events came without brackets, and with.
  std::array<Echo, 32> echoes_{};
  std::size_t next_echo_ = 0;
  bool in_echo_ = false;
};

}  // namespace heapbridge::analyzer
