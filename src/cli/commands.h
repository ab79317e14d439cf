#pragma once

#include "cli/options.h"

namespace heapbridge::cli {

// Returns the exit status. Throws if the input cannot be read.
int run(Options options);

}  // namespace heapbridge::cli
