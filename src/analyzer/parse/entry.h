// Records with their place in a log, as a stream.
#pragma once

#include <cstdint>

#include "analyzer/parse/record.h"

namespace heapbridge::analyzer {

struct Position {
  std::uint32_t line = 0;  // From 1.
  std::uint16_t input = 0;
  Time time = kNoTime;
};

// One life of one process. Logcat mixes many, and a pid may be missing or used again.
using RunId = std::uint64_t;

struct Entry {
  Record record;
  Position position;
  RunId run = 0;
  std::uint32_t pid = 0;  // 0 if unknown.
  std::uint32_t tid = 0;
  bool wrapped = false;  // It came through logcat, and not straight from the runtime to a file.
  bool foreign = false;  // Its tag is known, and is not the reference log's.
};

class EntryStream {
 public:
  EntryStream() = default;
  EntryStream(const EntryStream&) = delete;
  EntryStream& operator=(const EntryStream&) = delete;
  virtual ~EntryStream() = default;

  // The entry's text is valid until the next call.
  virtual bool next(Entry& entry) = 0;
};

// Equal for one event in two logs.
inline std::uint64_t fingerprint(const Record& event) {
  std::uint64_t mixed =
      static_cast<std::uint64_t>(event.kind) * 4 + static_cast<std::uint64_t>(event.table) + 1;
  for (const std::uint64_t field : {event.handle, event.source, static_cast<std::uint64_t>(event.count),
                                    static_cast<std::uint64_t>(event.other_count)}) {
    mixed = (mixed * 0x9e3779b97f4a7c15) ^ field;
    mixed = (mixed ^ (mixed >> 29)) * 0xbf58476d1ce4e5b9;
  }
  return mixed ^ (mixed >> 32);
}

}  // namespace heapbridge::analyzer
