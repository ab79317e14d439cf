#pragma once

#include <jni.h>

#include <atomic>
#include <functional>
#include <vector>

#include "jvm/collector.h"
#include "jvm/references.h"
#include "round/java_heap.h"
#include "round/slot_table.h"
#include "round/statistics.h"

namespace heapbridge::round {

// A bridge's peers on a real JVM: the slot table, and its other half in heapbridge.Slots.
class SlotStore {
 public:
  // `after_java_pause` is as for jvm::Collector.
  explicit SlotStore(std::function<void()> after_java_pause = {});
  // From here until close(), the JVM holds a pointer to the store. So an owner opens it last.
  SlotStore& open(JNIEnv* env);
  // Deletes every JNI reference. The store is useless afterwards.
  void close(JNIEnv* env) noexcept;

  Handle add(JNIEnv* env, jobject object, Kind kind);
  // Checks that a peer is usable, and rescues it if it needs that.
  const Slot& use(JNIEnv* env, Handle handle);
  jvm::Local<> object(JNIEnv* env, Handle handle);
  // Null if the slot is unrooted.
  jvm::Local<> root_at(JNIEnv* env, SlotIndex slot);
  [[nodiscard]] bool is_holder(JNIEnv* env, jobject object) const {
    return env->IsInstanceOf(object, holder_class_) == JNI_TRUE;
  }

  // Brings Java's next young collection forward, if it is near. No JVM offers a way to ask for one.
  void hasten_young_collection(JNIEnv* env);

  [[nodiscard]] SlotTable& slots() { return slots_; }
  [[nodiscard]] jvm::Collector& collector() { return collector_; }
  [[nodiscard]] Statistics& statistics() { return statistics_; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }

  // The JavaHeap of one thread. It holds no local reference between calls.
  class View final : public JavaHeap {
   public:
    View(SlotStore& store, JNIEnv* env) : store_(store), env_(env) {}

    void set_root(SlotIndex slot, jobject object) override;
    jweak make_weak(SlotIndex rooted) override;
    void delete_weak(jweak weak) noexcept override { env_->DeleteWeakGlobalRef(weak); }
    bool is_collected(jweak weak) noexcept override { return env_->IsSameObject(weak, nullptr) == JNI_TRUE; }
    jobject make_pin(jweak weak) override;
    void delete_pin(jobject pin) noexcept override { env_->DeleteGlobalRef(pin); }
    void root(std::span<const SlotIndex> slots, std::span<const jweak> objects,
              std::span<std::uint8_t> alive) override;
    void unroot(std::span<const SlotIndex> slots) override;
    std::size_t make_arrays(std::span<const NewArray> arrays) override;
    void link(std::span<const Link> links) override;
    void collect() override;

   private:
    template <typename Record, typename Consume>
    void in_batches(std::span<const Record> records, const Consume& consume);

    SlotStore& store_;
    JNIEnv* env_;
  };

 private:
  void set_up_java_half(JNIEnv* env);
  jobjectArray chunk_of(JNIEnv* env, SlotIndex slot);

  Statistics statistics_;
  SlotTable slots_{statistics_};
  jvm::Collector collector_;
  std::vector<std::atomic<jobjectArray>> chunks_;
  jobject java_slots_ = nullptr;
  jintArray batch_ = nullptr;
  jclass holder_class_ = nullptr;
  struct {
    jmethodID chunk, root, unroot, make_arrays, restore_reserve, make_garbage, link;
  } methods_{};
};

}  // namespace heapbridge::round
