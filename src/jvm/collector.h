#pragma once

#include <jni.h>
#include <jvmti.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>

namespace heapbridge::jvm {

// Asks the JVM's collector for work, and watches it.
class Collector {
 public:
  // `after_pause` runs inside each of the collector's pauses, where it must make no JNI call.
  explicit Collector(std::function<void()> after_pause = {}) : after_pause_(std::move(after_pause)) {}
  Collector(const Collector&) = delete;
  Collector& operator=(const Collector&) = delete;
  ~Collector() = default;

  // Runs one full collection, which tenures the first canaries and shows that the JVM obeys.
  void open(JNIEnv* env);
  // Also undoes an open() that threw.
  void close(JNIEnv* env) noexcept;

  // Returns once a full collection has provably run, whatever -XX:+DisableExplicitGC says. Throws Error if
  // none will.
  void force(JNIEnv* env);
  // Collects the whole heap, without stopping Java's threads where the collector can.
  void request(JNIEnv* env);

  [[nodiscard]] jvmtiEnv* jvmti() const { return jvmti_; }
  [[nodiscard]] std::uint64_t pauses() const { return pauses_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::int64_t heap_limit() const { return heap_limit_; }
  std::int64_t used_bytes(JNIEnv* env) const;

 private:
  // An object to drop just before a forced collection. It has outlived earlier ones, so a young collection,
  // which is what HotSpot runs in place of one that a JNI critical region spoiled, does not clear it.
  struct Canary {
    jobject strong = nullptr;
    jweak weak = nullptr;
  };

  static void JNICALL on_pause_end(jvmtiEnv* jvmti);
  void watch_pauses(JNIEnv* env);
  void replace_canaries(JNIEnv* env);
  void force_once();

  std::function<void()> after_pause_;
  jvmtiEnv* jvmti_ = nullptr;
  jobject runtime_ = nullptr;
  jclass object_class_ = nullptr;
  jmethodID gc_ = nullptr;
  jmethodID total_memory_ = nullptr;
  jmethodID free_memory_ = nullptr;
  std::int64_t heap_limit_ = 0;
  std::mutex canaries_mutex_;
  std::array<Canary, 4> canaries_{};  // Oldest first.
  std::size_t canary_count_ = 0;
  std::atomic<std::uint64_t> pauses_{0};
};

}  // namespace heapbridge::jvm
