// What one record of a log says, whichever version of which runtime wrote it.
#pragma once

#include <cstdint>
#include <string_view>

#include "analyzer/parse/time.h"

namespace heapbridge::analyzer {

enum class Table : std::uint8_t { kGlobal, kWeak, kLocal };

// The comments say which of Record's fields each kind fills.
enum class Kind : std::uint8_t {
  // The reference log.
  kCreate,  // table, count, other_count, handle, source, thread, text (the thread's name), detail (a frame)
  kDelete,  // The same, with no source.
  kFrames,  // text: one or more lines of a stack.
  kBridgeFrame,  // The pseudo-frame that says the bridge caused the last event.
  kBreak,        // Frames that follow are not the last event's.
  kWeakenNote,   // handle
  kNamed,        // handle, hash, instance, text (the .NET type), detail (the Java type)
  kDisposing,    // The same, as far as known.
  kFinalizing,
  kCollected,
  kSecondWrapper,  // hash
  // The bridge's spew, and the collectors' lines.
  kRoundStart,      // count (components), other_count (edges)
  kRoundMember,     // handle, hash, text, detail
  kRoundSummary,    // count (tested), other_count (survivors)
  kRoundGraph,      // count (peers), other_count (objects walked)
  kRoundComplete,   // duration
  kRoundReport,     // heapbridge's own: count (peers), other_count (number), duration, started, text (kind),
                    // detail (cause)
  kJavaCollection,  // duration
  kFullCollection,
  kThresholdHit,  // count
  kThreshold,     // count
  // Failures.
  kOverflow,          // table, count (the limit)
  kDumpStart,         // The rows of a table dump follow.
  kDumpRow,           // count, other_count (distinct objects), text (the type)
  kDeletedReference,  // table, handle
  kActivationFailed,  // hash, text (the type)
  kObjectDisposed,    // hash, if it is given
  kObjectName,        // text
  // About the log itself.
  kLinesDropped,  // count
  kLogStart,      // heapbridge's own: count (the pid)
};

struct Record {
  Kind kind = Kind::kBreak;
  Table table = Table::kGlobal;
  char source_letter = 'L';
  bool has_hash = false;
  bool has_instance = false;
  std::int32_t count = 0;        // An event's count of its own table.
  std::int32_t other_count = 0;  // An event's count of the other of global and weak.
  std::uint32_t thread = 0;
  std::uint32_t hash = 0;
  std::uint32_t instance = 0;
  std::uint64_t handle = 0;
  std::uint64_t source = 0;
  std::string_view text;
  std::string_view detail;
  Time duration = kNoTime;
  Time started = kNoTime;

  bool is_event() const { return kind <= Kind::kDelete; }
  bool is_of_reference_log() const { return kind <= Kind::kSecondWrapper; }
  bool is_spew() const { return kind >= Kind::kRoundStart && kind <= Kind::kRoundReport; }
  bool is_failure() const { return kind >= Kind::kOverflow && kind <= Kind::kObjectName; }
};

}  // namespace heapbridge::analyzer
