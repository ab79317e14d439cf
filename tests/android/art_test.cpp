// Shows that the wrapper has teeth. Each of these aborts, and its test passes on the right complaint.
#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <thread>

#include "java.h"

namespace heapbridge::test {
namespace {

class Violation : public testing::Test {
 protected:
  Violation() {
    (void)std::signal(SIGABRT, [](int) { std::_Exit(EXIT_FAILURE); });  // CTest fails any that a signal ends.
  }

  JNIEnv* env = java::env();
  jobject node = java::new_node(java::Kind::kPlain, 0);
};

TEST_F(Violation, Locals) {
  for (int i = 0; i < 513; ++i) env->GetObjectClass(node);
}

TEST_F(Violation, Globals) {
  for (int i = 0; i < 51'200; ++i) env->NewGlobalRef(node);
}

TEST_F(Violation, WeakGlobals) {
  for (int i = 0; i < 51'201; ++i) env->NewWeakGlobalRef(node);
}

TEST_F(Violation, Deleted) {
  env->DeleteGlobalRef(node);
  java::new_node(java::Kind::kPlain, 1);
  java::id_of(node);
}

TEST_F(Violation, Kind) {
  env->DeleteWeakGlobalRef(node);
}

TEST_F(Violation, Pending) {
  env->FindClass("no/Such");
  env->IsSameObject(node, nullptr);
}

TEST_F(Violation, Unchecked) {
  jclass type = env->GetObjectClass(node);
  env->CallStaticVoidMethod(type, env->GetStaticMethodID(type, "clearRoots", "()V"));
  env->IsSameObject(node, nullptr);
}

TEST_F(Violation, Thread) {
  std::thread([&] { env->ExceptionCheck(); }).join();
}

TEST_F(Violation, DefineClass) {
  env->DefineClass("a/B", nullptr, nullptr, 0);
}

}  // namespace
}  // namespace heapbridge::test
