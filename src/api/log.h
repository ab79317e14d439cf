#pragma once

namespace heapbridge::api {

// Starts the log from HEAPBRIDGE_LOG, unless heapbridge_log_start() has been called. That function refuses
// while a lease lives: peers made under one log must not appear in another.
class LogLease {
 public:
  LogLease();
  LogLease(const LogLease&) = delete;
  LogLease& operator=(const LogLease&) = delete;
  ~LogLease();
};

}  // namespace heapbridge::api
