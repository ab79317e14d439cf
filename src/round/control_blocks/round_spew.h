#pragma once

#include <jni.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "refs/log.h"
#include "round/control_blocks/components.h"
#include "round/statistics.h"

namespace heapbridge::round {

struct PeerDescription {
  const void* address = nullptr;  // Of the managed object.
  std::uint32_t key = 0;          // Java's identity hash.
  std::string host_type;
};

// Takes an index into Components::peers(). Empty if the host cannot see managed objects, as on CoreCLR.
using DescribePeer = std::function<PeerDescription(std::size_t)>;

// One round's GC spew, in the lines that .NET for Android prints. It does nothing unless spew is on.
class RoundSpew {
 public:
  RoundSpew(const Components& components, const DescribePeer& describe, const Statistics& statistics);

  void graph(JNIEnv* env) const noexcept;
  // While the peer still has its weak handle.
  void collected(const ControlBlock& peer) const noexcept {
    if (is_on_) print_collected(peer);
  }
  void summary() const noexcept;

 private:
  void print_collected(const ControlBlock& peer) const noexcept;
  [[nodiscard]] PeerDescription describe(const ControlBlock& peer) const;

  const Components& components_;
  const DescribePeer& describe_;
  const Statistics& statistics_;
  bool is_on_ = refs::is_on(refs::Topic::kSpew);
  Counters before_{};
  std::chrono::system_clock::time_point started_;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace heapbridge::round
