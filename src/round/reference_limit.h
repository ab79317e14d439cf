#pragma once

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <functional>

#include "refs/limit.h"
#include "round/slot_store.h"

namespace heapbridge::round {

// Collects as the process's references near a limit, and names the types that hold them if that does not
// help.
class ReferenceLimit {
 public:
  // `collect` runs the host's collector, with an exact round.
  ReferenceLimit(SlotStore& store, std::int64_t most, std::function<void()> collect);

  // Call holding no lock.
  void before_new_peer(JNIEnv* env) noexcept;

 private:
  void collect(JNIEnv* env) noexcept;
  void name_top_types(JNIEnv* env, std::int64_t count);

  SlotStore& store_;
  refs::Limit limit_;
  std::function<void()> collect_;
  std::atomic<std::int64_t> peers_made_{0};
  std::atomic<std::int64_t> next_warning_;
};

}  // namespace heapbridge::round
