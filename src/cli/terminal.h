// All that differs between operating systems about the terminal.
#pragma once

#include <cstdio>
#include <string_view>

#include "analyzer/views/page.h"

namespace heapbridge::cli {

// Readies a stream for UTF-8 and escape sequences. Its width is 0 unless it is a terminal that takes them.
analyzer::Screen open_screen(std::FILE* stream);
std::size_t screen_height(std::FILE* stream);
// Throws if the text cannot be written.
void print(std::string_view text, std::FILE* stream = stdout);

}  // namespace heapbridge::cli
