#pragma once

#include "cli/options.h"

namespace heapbridge::cli {

// Shows the findings as the input comes, and the summary when it ends.
void watch(const Options& options);

}  // namespace heapbridge::cli
