// The report: one page with no script, and nothing to fetch.
#pragma once

#include <string>
#include <string_view>

#include "analyzer/findings/findings.h"

namespace heapbridge::analyzer {

std::string html_report(const Findings& findings);

// Parts of it.
std::string escaped(std::string_view text);
std::string references_chart(const Findings& findings, const Process& process);
std::string rounds_chart(const Findings& findings, const Process& process);
std::string history_chart(const Group& group);

}  // namespace heapbridge::analyzer
