#include "refs/options.h"

#include <algorithm>
#include <array>

namespace heapbridge::refs {
namespace {

// People type a space after a comma, and a file of variables may end its lines in CR LF.
std::string_view trim(std::string_view item) {
  constexpr std::string_view kSpace = " \t\r\n";
  item.remove_prefix(std::min(item.find_first_not_of(kSpace), item.size()));
  return item.substr(0, item.find_last_not_of(kSpace) + 1);
}

// Whether dotnet/android gives the item a meaning that is not ours.
bool belongs_to_host(std::string_view item) {
  constexpr std::array<std::string_view, 8> kNames{"assembly", "default", "debugger",       "network",
                                                   "netlink",  "timing",  "mono_log_level", "mono_log_mask"};
  return std::ranges::find(kNames, item.substr(0, item.find('='))) != kNames.end();
}

// Returns whether the item is `name`, `name+`, `name-` or `name=FILE`. The first such item wins.
bool parse_channel(std::string_view item, std::string_view name, std::string_view folder,
                   LogOptions::Channel& channel) {
  if (!item.starts_with(name)) return false;
  const std::string_view suffix = item.substr(name.size());
  if (!suffix.empty() && suffix != "+" && suffix != "-" && !suffix.starts_with('=')) return false;
  if (channel.enabled) return true;

  channel = {
      .enabled = true, .path = {}, .to_console = suffix == "+" || suffix == "-", .verbose = suffix == "+"};
  if (suffix.size() > 1) {
    channel.path = suffix.substr(1);
  } else if (suffix != "-") {
    channel.path.append(folder).append(folder.empty() ? "" : "/").append(name).append("s.txt");
  }
  return true;
}

}  // namespace

LogOptions parse_log_options(std::string_view text, std::string_view default_folder) {
  LogOptions options;
  const auto parse = [&](std::string_view item) {
    options.spew |= item == "gc";
    return item == "gc" || parse_channel(item, "gref", default_folder, options.globals) ||
           parse_channel(item, "lref", default_folder, options.locals);
  };
  while (!text.empty()) {
    const std::size_t length = std::min(text.find(','), text.size());
    const std::string_view item = trim(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
    if (item == "all") {
      std::ranges::for_each(std::array{"gref", "lref", "gc"}, parse);
      break;
    }
    if (!item.empty() && !parse(item) && !belongs_to_host(item)) options.unknown_items.emplace_back(item);
  }
  return options;
}

}  // namespace heapbridge::refs
