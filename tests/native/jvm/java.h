// The process's JVM, and the classes in java/fixtures. Functions that return objects return local references.
#pragma once

#include <heapbridge/heapbridge.h>

#include <span>

namespace heapbridge::test::java {

bool start(const char* java_home, std::span<char*> arguments);

JavaVM* vm();
JNIEnv* env();  // Attaches the thread.

jobject new_node(int id);
int id_of(jobject node);
bool has_mirror(jobject node);
void refer(jobject source, jobject target);
void root(jobject node);
void clear_roots();

void collect();
void fill_heap();
void empty_heap();

int count_jni_references();

// Tells whether an object is still in the Java heap.
class Watch {
 public:
  explicit Watch(jobject object) : weak_(env()->NewWeakGlobalRef(object)) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { env()->DeleteWeakGlobalRef(weak_); }

  jweak weak() const { return weak_; }
  bool survives_collection() const {
    collect();
    return env()->IsSameObject(weak_, nullptr) == JNI_FALSE;
  }

 private:
  jweak weak_;
};

}  // namespace heapbridge::test::java
