// fmt::format, with its machinery compiled once and not in every file that writes a sentence.
#pragma once

#include <fmt/core.h>

#include <string>

namespace heapbridge::analyzer {

std::string compose_from(fmt::string_view pattern, fmt::format_args arguments);

template <typename... Arguments>
std::string compose(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return compose_from(pattern, fmt::make_format_args(arguments...));
}

}  // namespace heapbridge::analyzer
