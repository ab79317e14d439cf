#include "support/error.h"

#include <array>
#include <cstdio>

namespace heapbridge {
namespace {

thread_local std::array<char, 2048> last_message;

}  // namespace

heapbridge_status set_last_error(heapbridge_status status, const char* message) noexcept {
  (void)std::snprintf(last_message.data(), last_message.size(), "%s", message);
  return status;
}

const char* last_error() noexcept {
  return last_message.data();
}

}  // namespace heapbridge
