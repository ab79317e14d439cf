// The records of a log, by who writes them. Each function reads one from the front of `text` into a blank
// `record`, and leaves in `text` what may be glued on. If it fails, both are spoilt.
#pragma once

#include "analyzer/parse/record.h"
#include "analyzer/parse/scanner.h"

namespace heapbridge::analyzer {

bool read_event(Scanner& line, Record& record);           // +g+ and the like.
bool read_peer_line(Scanner& text, Record& record);       // Names, disposals, and the bridge's notes.
bool read_collector_line(Scanner& text, Record& record);  // Spew, and the lines of both collectors.
bool read_failure(Scanner& text, Record& record);         // ART's aborts, and .NET's exceptions.
bool read_dump_line(Scanner& text, Record& record);       // The summary in a dump of ART's table.

inline bool starts_event(const Scanner& text) {
  return (text.peek() == '+' || text.peek() == '-') && text.peek(2) == text.peek() && text.peek(3) == ' ';
}

}  // namespace heapbridge::analyzer
