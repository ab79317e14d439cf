#include "analyzer/ledger/names.h"

#include <xxhash.h>

#include "analyzer/input/printable.h"
#include "analyzer/parse/scanner.h"

namespace heapbridge::analyzer {
namespace {

std::uint64_t hash(std::string_view text) {
  return XXH3_64bits(text.data(), text.size());
}

template <typename Index, typename Store, typename Make>
std::uint32_t intern(Index& index, std::uint64_t key, Store& store, const Make& make) {
  if (const auto found = index.find(key); found != index.end()) return found->second;
  store.push_back(make());
  return index[key] = static_cast<std::uint32_t>(store.size() - 1);
}

// Mono's spew writes "Namespace::Name".
std::string dotted(std::string_view type) {
  const std::size_t colons = type.find("::");
  if (colons == kNowhere) return printable(type);
  return printable(type.substr(0, colons)).append(colons == 0 ? 0 : 1, '.') +
         printable(type.substr(colons + 2));
}

}  // namespace

TextId Names::add_text(std::string_view text) {
  return text.empty() ? 0 : intern(text_index_, hash(text), texts_, [&] { return printable(text); });
}

TextId Names::add_thread(std::string_view name, std::uint32_t id) {
  if (name.empty() && id == 0) return 0;
  return intern(text_index_, hash(name) + id + 1, texts_, [&] {
    const bool unnamed = name.empty() || name == "(null)" || name == "<null>";
    return unnamed ? std::to_string(id) : std::to_string(id) + " '" + printable(name) + "'";
  });
}

TypeId Names::add_type(std::string_view dotnet, std::string_view java) {
  if (dotnet.empty() && java.empty()) return 0;
  return intern(type_index_, hash(dotnet) * 3 + hash(java), types_,
                [&] { return Type{dotted(dotnet), printable(java)}; });
}

StackId Names::add_stack(std::string_view lines) {
  return intern(stack_index_, hash(lines), stacks_, [&] {
    std::vector<TextId> frames;
    while (!lines.empty()) {
      const std::string_view line = lines.substr(0, lines.find('\n'));
      lines.remove_prefix(std::min(line.size() + 1, lines.size()));
      Scanner frame(trimmed(line));
      if (frame.skip("at ") && !frame.sees("…") && !frame.sees("..."))
        frames.push_back(add_text(frame.rest()));
    }
    return frames;
  });
}

bool Names::has_dotnet_type(std::string_view name) const {
  return std::ranges::find(types_, name, &Type::dotnet) != types_.end();
}

}  // namespace heapbridge::analyzer
