// Finds the records in a message: at its start, glued to one another, or after a prefix that nothing knows.
#pragma once

#include <string>
#include <string_view>

#include "analyzer/parse/record.h"

namespace heapbridge::analyzer {

class RecordParser {
 public:
  // Takes the first record from `message`, or takes it all and returns false. The record's text is valid
  // until the next message is begun.
  bool next(std::string_view& message, Record& record);

  // Whether the log came through a web page, which turned "->" into "-&gt;".
  bool has_entities() const { return has_entities_; }
  // Call once for each message, before next().
  void begin(std::string_view& message) {
    if (has_entities_) decode(message);
  }

 private:
  void decode(std::string_view& message);

  int dump_lines_left_ = 0;
  bool has_entities_ = false;
  std::string decoded_;
};

}  // namespace heapbridge::analyzer
