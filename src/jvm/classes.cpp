#include "jvm/classes.h"

#include <fmt/format.h>

#include "support/error.h"

namespace heapbridge::jvm {

Local<jclass> require_class(JNIEnv* env, const char* name) {
  Local type = optional_class(env, name);
  if (type) return type;
  throw Error(HEAPBRIDGE_UNAVAILABLE,
              fmt::format("this thread cannot load the Java class {}: it is not on the class path, or R8 "
                          "removed it, or the thread does not see the app's classes",
                          name));
}

}  // namespace heapbridge::jvm
