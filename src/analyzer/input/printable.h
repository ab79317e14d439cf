#pragma once

#include <string>
#include <string_view>

namespace heapbridge::analyzer {

// Valid UTF-8 that cannot command a terminal: controls, direction overrides and stray bytes become \xNN.
// Every piece of a log passes through here before it is kept.
std::string printable(std::string_view text);

}  // namespace heapbridge::analyzer
