// The process's JVM, behind ART's rules, and the fixtures in it. Only the main thread uses these.
#pragma once

#include <jni.h>

#include <cstdint>
#include <string>
#include <vector>

namespace heapbridge::test::java {

enum class Kind : std::uint8_t { kPlain, kUserPeer, kPeerable, kBoth };
enum class Habit : std::uint8_t { kNone, kThrowsOnAdd, kThrowsOnClear, kCollectsOnClear };

void start(const std::string& java_home, std::vector<std::string> arguments);

JavaVM* vm();
JNIEnv* env();
// For what the wrapper does not offer. Its references are not the wrapper's.
JNIEnv* real_env();
bool has_peerable();

jobject new_node(Kind kind, int id);  // A global reference.
int id_of(jobject node);
int mirrored_edges(jobject node);
void set_habit(jobject node, Habit habit);
void refer(jobject source, jobject target);
void root(jobject node);
void clear_roots();
void fill_heap();
void empty_heap();  // Also on the bridge's thread.

}  // namespace heapbridge::test::java
