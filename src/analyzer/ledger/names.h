// The types, threads and stacks of a log, each kept once and made printable. Id 0 is "not known".
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace heapbridge::analyzer {

using TextId = std::uint32_t;
using TypeId = std::uint32_t;
using StackId = std::uint32_t;

class Names {
 public:
  struct Type {
    std::string dotnet;
    std::string java;

    // heapbridge has one .NET type for all wrappers, so there the Java type says more.
    const std::string& name() const {
      return dotnet.empty() || (dotnet == "HeapBridge.JavaObject" && !java.empty()) ? java : dotnet;
    }
  };

  TextId add_text(std::string_view text);
  TextId add_thread(std::string_view name, std::uint32_t id);
  TypeId add_type(std::string_view dotnet, std::string_view java);
  StackId add_stack(std::string_view lines);

  const std::string& text(TextId id) const { return texts_[id]; }
  const Type& type(TypeId id) const { return types_[id]; }
  const std::vector<TextId>& stack(StackId id) const { return stacks_[id]; }  // Innermost frame first.
  bool has_dotnet_type(std::string_view name) const;

 private:
  // By a 64-bit hash of the raw text alone, which need not be kept then.
  using Index = boost::unordered_flat_map<std::uint64_t, std::uint32_t>;

  Index text_index_;
  Index type_index_;
  Index stack_index_;
  std::deque<std::string> texts_{1};
  std::deque<Type> types_{1};
  std::deque<std::vector<TextId>> stacks_{1};
};

}  // namespace heapbridge::analyzer
