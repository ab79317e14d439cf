#pragma once

#include <jni.h>

#include <cstdint>
#include <span>
#include <vector>

#include "round/control_blocks/components.h"
#include "round/control_blocks/leftovers.h"
#include "round/control_blocks/reference_disposer.h"
#include "round/control_blocks/reporter.h"
#include "round/control_blocks/round_spew.h"

namespace heapbridge::round {

// Swaps peers' global references for weak ones and back, and counts and logs each swap. Managed code reads a
// handle with no lock, so the new one is always published before the old one is deleted.
class HandleSwapper {
 public:
  HandleSwapper(JNIEnv* env, const Leftovers& leftovers, Reporter& reporter)
      : leftovers_(leftovers), reporter_(reporter), disposer_(env) {}

  // Weakens every component that is not anchored, and returns whether there was one.
  bool weaken(JNIEnv* env, const Components& components, std::span<const std::uint8_t> anchored);

  // Gives each weakened peer a global reference, or null if it died. Returns false if some survivor could not
  // be rooted at all, so that only the mirror holds it.
  bool strengthen(JNIEnv* env, const Components& components, const RoundSpew& spew) noexcept;

  // Strengthens the peers that an earlier round had to leave weak.
  void repair(JNIEnv* env, const Components& components, const RoundSpew& spew);

  // Deletes the weak references that strengthen() replaced. Nothing waits for that, and they count as gone.
  void delete_spent(JNIEnv* env) noexcept;

 private:
  enum class Fate : std::uint8_t { kAlive, kDead, kUnknown };
  class Tally;

  std::size_t publish_weak_handles(JNIEnv* env, const Components& components,
                                   std::span<const std::uint8_t> anchored);
  [[gnu::always_inline]] inline Fate strengthen(JNIEnv* env, const ControlBlock& peer, Fate component,
                                                Tally& tally, const RoundSpew& spew) noexcept;

  const Leftovers& leftovers_;
  Reporter& reporter_;
  ReferenceDisposer disposer_;
  std::vector<jweak> spent_;
  std::size_t survivors_in_a_row_ = 0;
  bool all_rooted_ = true;
};

}  // namespace heapbridge::round
