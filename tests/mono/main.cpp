// Embeds Mono and HotSpot as dotnet/android's host embeds Mono in ART, and runs the C# tests.
// Usage: mono_host PEER_ASSEMBLY ORDER JDK_VARIABLE JVM_OPTION SUITE...
#include <heapbridge/android.h>
#include <heapbridge/mono.h>
#include <mono/jit/jit.h>
#include <mono/metadata/assembly.h>
#include <mono/metadata/loader.h>
#include <mono/metadata/mono-config.h>
#include <mono/metadata/sgen-bridge.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/mono/runtime.h"
#include "java.h"

namespace {

namespace ours = heapbridge::mono;

static_assert(ours::Callbacks{}.version == SGEN_BRIDGE_VERSION);
static_assert(sizeof(ours::Callbacks) == sizeof(MonoGCBridgeCallbacks));
static_assert(offsetof(ours::Callbacks, class_kind) == offsetof(MonoGCBridgeCallbacks, bridge_class_kind));
static_assert(offsetof(ours::Callbacks, cross_references) ==
              offsetof(MonoGCBridgeCallbacks, cross_references));
static_assert(static_cast<int>(ours::ClassKind::kPlain) == GC_BRIDGE_TRANSPARENT_CLASS);
static_assert(static_cast<int>(ours::ClassKind::kPeer) == GC_BRIDGE_TRANSPARENT_BRIDGE_CLASS);
static_assert(offsetof(ours::Component, size) == offsetof(MonoGCBridgeSCC, num_objs));
static_assert(sizeof(ours::Component) == offsetof(MonoGCBridgeSCC, objs));
static_assert(sizeof(ours::CrossReference) == sizeof(MonoGCBridgeXRef));
static_assert(offsetof(ours::CrossReference, target) == offsetof(MonoGCBridgeXRef, dst_scc_index));

[[noreturn]] void stop(const char* cause) {
  std::printf("Stopped: %s\n", cause);
  std::_Exit(EXIT_FAILURE);
}

void require(bool condition, const char* otherwise) {
  if (!condition) stop(otherwise);
}

void require_success(int status) {
  require(status == 0, heapbridge_last_error());
}

}  // namespace

int main(int argc, char** argv) try {
  (void)std::setvbuf(stdout, nullptr, _IONBF, 0);
  require(argc > 5, "too few arguments");
  const std::string_view order = argv[2];
  const char* java_home = std::getenv(argv[3]);
  require(java_home != nullptr, "set HEAPBRIDGE_JDK17 and HEAPBRIDGE_JDK25, as ./dev test does");

  if (order != "unregistered") require_success(heapbridge_mono_register());
  mono_config_parse(nullptr);
  MonoDomain* domain = mono_jit_init("tests");
  mono_dllmap_insert(nullptr, "xa-internal-api", nullptr, ANDROID_LIBRARY, nullptr);

  // After Mono, so that HotSpot passes on the signals that are not its own.
  const std::vector<std::string> options{std::string("-Djava.class.path=") + CLASS_PATH, "-Xcheck:jni",
                                         "-Xmx64m", "-Xrs", argv[4]};
  JavaVM* vm = heapbridge::test::start_java(java_home, options);
  if (order != "without-android") require_success(heapbridge_android_init(vm, nullptr));

  MonoAssembly* peers = mono_domain_assembly_open(domain, argv[1]);
  require(peers != nullptr, "the peer assembly did not load");
  MonoImage* images[] = {mono_get_corlib(), mono_assembly_get_image(peers)};
  if (order == "after-use")
    mono_class_vtable(domain, mono_class_from_name(images[1], "Java.Lang", "Throwable"));
  require_success(heapbridge_mono_init(images, order == "without-images" ? 1 : 2));
  require_success(heapbridge_mono_init(images, 2));

  MonoAssembly* program = mono_domain_assembly_open(domain, PROGRAM);
  require(program != nullptr, "the test program did not load");
  argv[4] = const_cast<char*>(PROGRAM);
  return mono_jit_exec(domain, program, argc - 4, argv + 4);
} catch (const std::exception& error) {
  stop(error.what());
}
