// Each command's answer, for programs. docs/analyzer.md lists the fields.
#pragma once

#include <string>

#include "analyzer/findings/check.h"

namespace heapbridge::analyzer {

enum class Layout { kIndented, kOneLine };

std::string summary_json(const Findings& findings, Layout layout = Layout::kIndented);
std::string leaks_json(const Findings& findings);
std::string rounds_json(const Findings& findings);
std::string check_json(const Findings& findings, const Check& verdict);
std::string trace_json(const Findings& findings, const Matches& matches);
std::string crash_traces_json(const Findings& findings);

}  // namespace heapbridge::analyzer
