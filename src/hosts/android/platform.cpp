#include "hosts/android/platform.h"

#include <cstdlib>

// The second lets the tests run a device's code on Linux.
#if defined(__ANDROID__) || defined(HEAPBRIDGE_AS_ON_ANDROID)

#include <android/log.h>
#include <sys/stat.h>
#include <sys/system_properties.h>

#include <array>

namespace heapbridge::android {
namespace {

#if defined(__aarch64__)
constexpr const char* kAbi = "arm64-v8a";
#elif defined(__arm__)
constexpr const char* kAbi = "armeabi-v7a";
#elif defined(__x86_64__)
constexpr const char* kAbi = "x86_64";
#elif defined(__i386__)
constexpr const char* kAbi = "x86";
#endif

static_assert(static_cast<int>(refs::Priority::kDebug) == ANDROID_LOG_DEBUG &&
              static_cast<int>(refs::Priority::kInfo) == ANDROID_LOG_INFO &&
              static_cast<int>(refs::Priority::kWarning) == ANDROID_LOG_WARN);

}  // namespace

std::string read_property(const Property& property) {
  std::array<char, PROP_VALUE_MAX> value{};
  (void)__system_property_get(property.name, value.data());
  return value.data();
}

// Where dotnet/android keeps grefs.txt. Its host sets HOME to the app's files folder.
std::string make_log_folder() {
  const char* home = std::getenv("HOME");
  if (home == nullptr) return {};
  std::string folder = home;
  for (const char* name : {".__override__", kAbi}) {
    folder.append("/").append(name);
    (void)mkdir(folder.c_str(), 0777);  // If this fails, so will opening the file, which says why.
  }
  return folder + '/';
}

refs::Console system_console() {
  return {.write = [](void*, int priority, const char* tag, const char* line) {
    (void)__android_log_write(priority, tag, line);
  }};
}

bool watches_signal_handlers(JavaVM* /*vm*/) noexcept {
  return false;
}

}  // namespace heapbridge::android

#else

#include "jvm/classes.h"
#include "jvm/references.h"
#include "jvm/threads.h"
#include "support/error.h"

namespace heapbridge::android {

std::string read_property(const Property& property) {
  const char* value = std::getenv(property.variable);
  return value == nullptr ? "" : value;
}

std::string make_log_folder() {
  return {};
}

refs::Console system_console() {
  return {};
}

bool watches_signal_handlers(JavaVM* vm) noexcept {
  bool checks_jni = false;
  (void)catch_errors([&] {
    constexpr const char* kDoing = "reading the JVM's options";
    JNIEnv* env = jvm::attach_current_thread(vm);
    const jvm::PendingExceptionScope pending(env);
    const jvm::Local type = jvm::require_class(env, "jdk/internal/misc/VM");
    jmethodID list = jvm::checked(
        env, env->GetStaticMethodID(type.get(), "getRuntimeArguments", "()[Ljava/lang/String;"), kDoing);
    const jvm::Local options(env, static_cast<jobjectArray>(env->CallStaticObjectMethod(type.get(), list)));
    jvm::check(env, kDoing);
    for (jsize i = options ? env->GetArrayLength(options.get()) : 0; i-- > 0;) {
      const jvm::Local option(env, static_cast<jstring>(env->GetObjectArrayElement(options.get(), i)));
      jvm::check(env, kDoing);
      std::string text(static_cast<std::size_t>(env->GetStringUTFLength(option.get())), '\0');
      env->GetStringUTFRegion(option.get(), 0, env->GetStringLength(option.get()), text.data());
      jvm::check(env, kDoing);
      checks_jni |= text == "-Xcheck:jni" || text == "-XX:+CheckJNICalls";
    }
  });
  return checks_jni;
}

}  // namespace heapbridge::android

#endif
