#include "analyzer/input/printable.h"

#include <boost/nowide/utf/utf.hpp>

namespace heapbridge::analyzer {
namespace {

namespace utf = boost::nowide::utf;

bool is_harmless(utf::code_point c) {
  const bool control = c < 0x20 || (c >= 0x7f && c < 0xa0);
  const bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  return !control && !reorders && c != utf::illegal && c != utf::incomplete;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end;) {
    const char* next = at;
    if (is_harmless(utf::utf_traits<char>::decode(next, end))) {
      result.append(at, next);
      at = next;
    } else {
      constexpr std::string_view kDigits = "0123456789abcdef";
      const auto byte = static_cast<unsigned char>(*at++);
      result += {'\\', 'x', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return result;
}

}  // namespace heapbridge::analyzer
