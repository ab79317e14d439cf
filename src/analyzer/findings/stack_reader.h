// What a stack says: the user's own line under all the plumbing, and what kind of reference it made.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/ledger/names.h"

namespace heapbridge::analyzer {

struct Frame {
  static Frame parse(std::string_view text);

  std::string text() const;   // Shop.Feed.Bind in /src/Feed.cs:line 42
  std::string brief() const;  // Shop.Feed.Bind in Feed.cs:line 42
  bool empty() const { return method.empty(); }

  std::string_view method;  // Without its parameters.
  std::string_view file;
  std::uint32_t line = 0;
};

class StackReader {
 public:
  // `libraries` are more namespaces that are not the user's.
  StackReader(const Names& names, std::vector<std::string> libraries)
      : names_(names), libraries_(std::move(libraries)) {}

  // The user's innermost frame, past the constructors of `type`. With none, the most telling of the others.
  Frame site(StackId stack, std::string_view type = {}) const;
  // The type whose constructor made the reference, for a log that names none.
  std::string_view constructed_type(StackId stack) const;
  bool takes_class_reference(StackId stack) const;
  bool mentions(StackId stack, std::string_view part) const;
  bool is_users(std::string_view frame) const;

 private:
  const Names& names_;
  std::vector<std::string> libraries_;
};

}  // namespace heapbridge::analyzer
