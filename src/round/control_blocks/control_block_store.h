// The peers of .NET for Android, whose roots are global references in the runtime's control blocks.
//
// The runtime owns the peers, so the store holds nothing from one round to the next but what a failure left.
// In particular it keeps to itself which peers have edges, which is why it fits every layout of the block.
#pragma once

#include <jni.h>

#include "jvm/explicit_collector.h"
#include "round/control_blocks/component_mirror.h"
#include "round/control_blocks/components.h"
#include "round/control_blocks/handle_swapper.h"
#include "round/control_blocks/leftovers.h"
#include "round/control_blocks/reporter.h"
#include "round/control_blocks/round_spew.h"
#include "round/statistics.h"

namespace heapbridge::round {

// Lasts as long as the JVM. One thread at a time uses it, with no Java exception pending.
class ControlBlockStore {
 public:
  // Finds its classes from the calling thread. Throws Error.
  ControlBlockStore(JNIEnv* env, Reporter& reporter);

  // Runs an exact round, and nulls the handles of the dead. A failure is reported, and keeps alive whatever
  // it leaves in doubt.
  void decide(JNIEnv* env, const Components& components, const DescribePeer& describe = {}) noexcept;

  // The rest of the round's work, which the runtime need not wait for. It touches no control block.
  void tidy(JNIEnv* env) noexcept;

 private:
  class Steps;

  Reporter& reporter_;
  Statistics statistics_;
  Leftovers leftovers_;
  ComponentMirror mirror_;
  jvm::ExplicitCollector collector_;
  HandleSwapper swapper_;  // Last, since it starts a thread that nothing may then destroy it under.
};

}  // namespace heapbridge::round
