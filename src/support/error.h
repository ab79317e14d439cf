#pragma once

#include <heapbridge/heapbridge.h>

#include <exception>
#include <new>
#include <stdexcept>
#include <string>

namespace heapbridge {

class Error final : public std::runtime_error {
 public:
  Error(heapbridge_status status, const std::string& message) : runtime_error(message), status_(status) {}

  [[nodiscard]] heapbridge_status status() const { return status_; }

 private:
  heapbridge_status status_;
};

// Stores `message` for heapbridge_last_error() and returns `status`. Does not allocate.
heapbridge_status set_last_error(heapbridge_status status, const char* message) noexcept;
const char* last_error() noexcept;

// Runs `body` where no C++ exception may pass: in an export, a callback, or a thread's loop.
template <typename Body>
heapbridge_status catch_errors(const Body& body) noexcept {
  try {
    body();
    return HEAPBRIDGE_OK;
  } catch (const Error& error) {
    return set_last_error(error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return set_last_error(HEAPBRIDGE_OUT_OF_MEMORY, "out of native memory");
  } catch (const std::exception& error) {
    return set_last_error(HEAPBRIDGE_UNAVAILABLE, error.what());
  }
}

}  // namespace heapbridge
