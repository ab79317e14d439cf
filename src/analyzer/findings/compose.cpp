#define FMT_HEADER_ONLY 1
#include "analyzer/findings/compose.h"

#include <fmt/format.h>

namespace heapbridge::analyzer {

std::string compose_from(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace heapbridge::analyzer
