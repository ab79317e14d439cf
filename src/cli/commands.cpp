#include "cli/commands.h"

#include <stdexcept>

namespace heapbridge::cli {

int run(Options) {
  throw std::runtime_error("this command is not built yet");
}

}  // namespace heapbridge::cli
