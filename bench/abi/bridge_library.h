#pragma once

#include <heapbridge/android.h>

#include <functional>
#include <string>

namespace heapbridge::driver {

// Any library that exports heapbridge_android_init and clr_initialize_gc_bridge. It stays loaded. Of all the
// libraries, one round may run at a time.
class BridgeLibrary {
 public:
  // Both run on the library's thread.
  struct Callbacks {
    std::function<void()> started = [] {};
    std::function<void()> finished = [] {};
  };

  // Loads it, and calls both functions. Throws if any of that fails.
  BridgeLibrary(const std::string& path, JavaVM* vm, const char* log_options);

  // For a library that is linked in, and that has been initialised.
  explicit BridgeLibrary(decltype(&clr_initialize_gc_bridge) initialize);

  // Posts a round, and waits until it has finished.
  void run(heapbridge_cross_references* round, const Callbacks& callbacks) const;
  void run(heapbridge_cross_references* round) const { run(round, {}); }

  [[nodiscard]] heapbridge_round_callback post() const { return post_; }

 private:
  heapbridge_round_callback post_;
};

}  // namespace heapbridge::driver
