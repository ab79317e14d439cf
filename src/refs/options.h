#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapbridge::refs {

// What a value of debug.mono.log or HEAPBRIDGE_LOG asks for.
struct LogOptions {
  struct Channel {
    bool enabled = false;
    std::string path;         // Empty for no file.
    bool to_console = false;  // Events go to the console even where the host has not taken the output.
    bool verbose = false;     // Stacks and peer lines go to the console too.

    friend bool operator==(const Channel&, const Channel&) = default;
  };

  Channel globals;
  Channel locals;
  bool spew = false;
  std::vector<std::string> unknown_items;
};

// A file that is not named goes in `default_folder`, or in the working directory if that is empty.
LogOptions parse_log_options(std::string_view text, std::string_view default_folder = {});

}  // namespace heapbridge::refs
