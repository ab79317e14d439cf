#pragma once

#include <jni.h>

#include "round/control_blocks/control_block_store.h"
#include "round/control_blocks/reporter.h"

namespace heapbridge::android {

// What heapbridge_android_init sets up, for whichever runtime then runs rounds. It is never destroyed, since
// the bridge's thread may outlive main().
class Host {
 public:
  Host(JavaVM* vm, JNIEnv* env);

  [[nodiscard]] JavaVM* vm() const { return vm_; }
  [[nodiscard]] round::ControlBlockStore& store() { return store_; }

 private:
  JavaVM* vm_;
  round::ControlBlockStore store_;
};

// Null until heapbridge_android_init has succeeded.
Host* host() noexcept;

// Works before that, too.
round::Reporter& reporter() noexcept;

}  // namespace heapbridge::android
