// The files that a user names, as one stream in which each event comes once.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analyzer/parse/log_reader.h"

namespace heapbridge::analyzer {

struct Inputs {
  std::unique_ptr<EntryStream> entries;
  std::vector<std::string> names;  // By Position::input.
};

// Several files are first skimmed, to learn which of their runs are the same.
Inputs open_inputs(std::span<const std::string> paths, RowOrder order, const ReadHook& hook = {});

}  // namespace heapbridge::analyzer
