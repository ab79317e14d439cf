// What dotnet/HeapBridge/Native.Holders.cs imports. These are private to that assembly, and trust it.
#include <heapbridge/heapbridge.h>

#include "hosts/coreclr/calls/export_support.h"
#include "hosts/coreclr/calls/holders.h"

namespace heapbridge::coreclr {
extern "C" {

HEAPBRIDGE_API heapbridge_status heapbridge_clr_inspect_holder_class(HolderClass* holder_class) {
  return with_env([&](JNIEnv* env) { inspect_holder_class(env, *holder_class); });
}

HEAPBRIDGE_API heapbridge_status heapbridge_clr_create_holder(const HolderClass* holder_class,
                                                              jobject constructed_by_java, Value* result) {
  return produce(result, [&](JNIEnv* env) { return create_holder(env, *holder_class, constructed_by_java); });
}

}  // extern "C"
}  // namespace heapbridge::coreclr
