// With a JNIEnv that only counts, so that ThreadSanitizer can watch the two threads.
#include "round/control_blocks/reference_disposer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace heapbridge::round {
namespace {

JNINativeInterface_ env_functions{};
JNIInvokeInterface_ vm_functions{};
JNIEnv env{&env_functions};
JavaVM vm{&vm_functions};

TEST(ReferenceDisposer, HasDeletedEachOnceWhenItFinishes) {
  env_functions.DeleteGlobalRef = [](JNIEnv*, jobject global) { ++*reinterpret_cast<int*>(global); };
  env_functions.GetJavaVM = [](JNIEnv*, JavaVM** result) -> jint { return *result = &vm, JNI_OK; };
  vm_functions.GetEnv = [](JavaVM*, void** result, jint) -> jint { return *result = &env, JNI_OK; };
  static auto* disposer = new ReferenceDisposer(&env);  // Its thread never ends.

  for (std::size_t most = 0; most < 400'000; most = most * 5 / 4 + 1) {
    // Anchored peers, or a failure, may leave a round with fewer than it made room for.
    std::vector<int> deletions(most - most / 7);
    disposer->begin(most);
    for (int& count : deletions) disposer->add(&env, reinterpret_cast<jobject>(&count));
    disposer->finish(&env);
    ASSERT_EQ(std::ranges::count(deletions, 1), std::ssize(deletions));
  }
}

}  // namespace
}  // namespace heapbridge::round
