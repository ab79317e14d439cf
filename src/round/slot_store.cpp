#include "round/slot_store.h"

#include <algorithm>
#include <array>
#include <string>

#include "jvm/classes.h"
#include "jvm/objects.h"
#include "round/life_story.h"
#include "round/peers.h"
#include "support/error.h"

namespace heapbridge::round {
namespace {

// As in Slots.java.
constexpr SlotIndex kJavaChunkSize = 1 << 12;
// HotSpot passes up to 14 arguments without parsing the signature on each call.
constexpr std::size_t kRootsPerCall = 12;

constexpr std::size_t kBatchWords = 1024 * kRootsPerCall;

jsize element_of(SlotIndex slot) {
  return static_cast<jsize>(slot % kJavaChunkSize);
}

jvm::Local<jclass> find_class(JNIEnv* env, const char* name) {
  if (jvm::Local type = jvm::optional_class(env, name)) return type;
  throw Error(HEAPBRIDGE_UNAVAILABLE,
              "the JVM cannot load heapbridge's classes: put heapbridge.jar on its class path");
}

}  // namespace

SlotStore::SlotStore(std::function<void()> after_java_pause)
    : collector_(std::move(after_java_pause)), chunks_(kMaxSlots / kJavaChunkSize) {}

SlotStore& SlotStore::open(JNIEnv* env) {
  try {
    set_up_java_half(env);
    collector_.open(env);
    return *this;
  } catch (...) {
    close(env);
    throw;
  }
}

void SlotStore::set_up_java_half(JNIEnv* env) {
  constexpr const char* kDoing = "setting up heapbridge.Slots";
  holder_class_ = jvm::new_global(env, find_class(env, "heapbridge/Holder").get());
  const jvm::Local type = find_class(env, "heapbridge/Slots");
  const auto method = [&](const char* name, const char* signature) {
    return jvm::checked(env, env->GetMethodID(type.get(), name, signature), kDoing);
  };
  std::string root_signature = "(I";
  for (std::size_t i = 0; i < kRootsPerCall; ++i) root_signature += "Ljava/lang/Object;";
  root_signature += ")I";
  methods_ = {.chunk = method("chunk", "(I)[Ljava/lang/Object;"),
              .root = method("root", root_signature.c_str()),
              .unroot = method("unroot", "(I)V"),
              .make_arrays = method("makeArrays", "(I)I"),
              .restore_reserve = method("restoreReserve", "()V"),
              .make_garbage = method("makeGarbage", "(I)Z"),
              .link = method("link", "(I)V")};

  const jvm::Local batch(env, jvm::checked(env, env->NewIntArray(kBatchWords), kDoing));
  batch_ = jvm::new_global(env, batch.get());
  const jvm::Local slots(env,
                         env->NewObject(type.get(), method("<init>", "(I[I)V"), jint{kMaxSlots}, batch_));
  jvm::check(env, kDoing);
  java_slots_ = jvm::new_global(env, slots.get());
}

void SlotStore::close(JNIEnv* env) noexcept {
  collector_.close(env);
  Tally tally;
  for (SlotIndex index = 0; index < slots_.size(); ++index) {
    tally.released(slots_[index]);
    if (slots_[index].weak != nullptr) env->DeleteWeakGlobalRef(slots_[index].weak);
  }
  const auto delete_global = [&](jobject reference) {
    if (reference != nullptr) env->DeleteGlobalRef(reference);
  };
  std::ranges::for_each(chunks_, delete_global, [](const auto& chunk) { return chunk.load(); });
  delete_global(java_slots_);
  delete_global(batch_);
  delete_global(holder_class_);
}

jobjectArray SlotStore::chunk_of(JNIEnv* env, SlotIndex slot) {
  std::atomic<jobjectArray>& entry = chunks_[slot / kJavaChunkSize];
  jobjectArray known = entry.load(std::memory_order_acquire);
  if (known != nullptr) return known;
  const jvm::Local chunk(env, env->CallObjectMethod(java_slots_, methods_.chunk, slot / kJavaChunkSize));
  jvm::check(env, "growing the table of peers");
  auto* global = static_cast<jobjectArray>(jvm::new_global(env, chunk.get()));
  if (entry.compare_exchange_strong(known, global)) return global;
  env->DeleteGlobalRef(global);
  return known;
}

Handle SlotStore::add(JNIEnv* env, jobject object, Kind kind) {
  const Handle handle = slots_.allocate(kind);
  Slot& slot = slots_.of(handle);
  try {
    slot.weak = jvm::checked(env, env->NewWeakGlobalRef(object), "making a weak reference");
    View(*this, env).set_root(index_of(handle), object);
    if (refs::logs_peers()) {
      slot.label =
          std::make_unique<Label>(Label{.handle = handle,
                                        .key = jvm::identity_hash(collector_.jvmti(), object),
                                        .java_type = jvm::type_name(collector_.jvmti(), env, object)});
    }
  } catch (...) {
    if (slot.weak != nullptr) {
      env->DeleteWeakGlobalRef(slot.weak);
      (void)catch_errors([&] { View(*this, env).set_root(index_of(handle), nullptr); });
    }
    SlotTable::Vacancies(slots_).add(index_of(handle));
    throw;
  }
  count_new_peer(slot, object);
  return handle;
}

const Slot& SlotStore::use(JNIEnv* env, Handle handle) {
  Slot& slot = live_slot(slots_, handle);
  if (needs_rescue(slot)) {
    View java(*this, env);
    rescue(java, slot, statistics_);
  }
  return slot;
}

jvm::Local<> SlotStore::object(JNIEnv* env, Handle handle) {
  const Slot& slot = use(env, handle);
  jvm::Local object(env, env->NewLocalRef(slot.weak));
  if (!object) throw_unusable(&slot);  // Dispose got there first.
  return object;
}

jvm::Local<> SlotStore::root_at(JNIEnv* env, SlotIndex slot) {
  jvm::Local object(env, env->GetObjectArrayElement(chunk_of(env, slot), element_of(slot)));
  jvm::check(env, "reading a root");
  return object;
}

void SlotStore::hasten_young_collection(JNIEnv* env) {
  constexpr jint kStep = 1 << 20;
  constexpr std::int64_t kMostGarbage = 256 << 20;
  // Never enough to make the program wait for room.
  const std::int64_t room = collector_.heap_limit() - collector_.used_bytes(env);
  const std::uint64_t pauses = collector_.pauses();
  for (std::int64_t made = 0; made < std::min(kMostGarbage, room * 3 / 4) && collector_.pauses() == pauses;
       made += kStep) {
    const jboolean fitted = env->CallBooleanMethod(java_slots_, methods_.make_garbage, kStep);
    jvm::check(env, "hastening a Java collection");
    if (fitted == JNI_FALSE) return;
  }
}

void SlotStore::View::set_root(SlotIndex slot, jobject object) {
  env_->SetObjectArrayElement(store_.chunk_of(env_, slot), element_of(slot), object);
  jvm::check(env_, "storing a root");
}

jweak SlotStore::View::make_weak(SlotIndex rooted) {
  return jvm::checked(env_, env_->NewWeakGlobalRef(store_.root_at(env_, rooted).get()),
                      "making a weak reference");
}

jobject SlotStore::View::make_pin(jweak weak) {
  return jvm::promote(env_, weak, "rescuing a peer");
}

// Copies the records, which are made of 32-bit words, into the Java array. Stops when `consume` returns
// false.
template <typename Record, typename Consume>
void SlotStore::View::in_batches(std::span<const Record> records, const Consume& consume) {
  constexpr std::size_t kWordsEach = sizeof(Record) / sizeof(jint);
  for (std::size_t first = 0; first < records.size(); first += kBatchWords / kWordsEach) {
    const std::size_t count = std::min(records.size() - first, kBatchWords / kWordsEach);
    env_->SetIntArrayRegion(store_.batch_, 0, static_cast<jsize>(count * kWordsEach),
                            reinterpret_cast<const jint*>(&records[first]));
    jvm::check(env_, "passing a batch to Java");
    if (!consume(first, count)) return;
  }
}

void SlotStore::View::root(std::span<const SlotIndex> slots, std::span<const jweak> objects,
                           std::span<std::uint8_t> alive) {
  in_batches(slots, [&](std::size_t first, std::size_t count) {
    for (std::size_t at = 0; at < count; at += kRootsPerCall) {
      const std::size_t group = std::min(kRootsPerCall, count - at);
      std::array<jvalue, 1 + kRootsPerCall> arguments{};
      arguments[0].i = static_cast<jint>(at);
      for (std::size_t i = 0; i < group; ++i) arguments[1 + i].l = objects[first + at + i];
      const auto bits = static_cast<unsigned>(
          env_->CallIntMethodA(store_.java_slots_, store_.methods_.root, arguments.data()));
      jvm::check(env_, "reading verdicts");
      for (std::size_t i = 0; i < group; ++i) alive[first + at + i] = bits >> i & 1;
    }
    return true;
  });
}

void SlotStore::View::unroot(std::span<const SlotIndex> slots) {
  in_batches(slots, [&](std::size_t /*first*/, std::size_t count) {
    env_->CallVoidMethod(store_.java_slots_, store_.methods_.unroot, static_cast<jint>(count));
    jvm::check(env_, "unrooting peers");
    return true;
  });
}

std::size_t SlotStore::View::make_arrays(std::span<const NewArray> arrays) {
  std::size_t total = 0;
  in_batches(arrays, [&](std::size_t /*first*/, std::size_t count) {
    const auto made = static_cast<std::size_t>(
        env_->CallIntMethod(store_.java_slots_, store_.methods_.make_arrays, static_cast<jint>(count)));
    jvm::check(env_, "making mirror arrays");
    total += made;
    return made == count;
  });
  return total;
}

void SlotStore::View::link(std::span<const Link> links) {
  in_batches(links, [&](std::size_t /*first*/, std::size_t count) {
    env_->CallVoidMethod(store_.java_slots_, store_.methods_.link, static_cast<jint>(count));
    jvm::check(env_, "writing the mirror");
    return true;
  });
}

void SlotStore::View::collect() {
  store_.collector_.force(env_);
  env_->CallVoidMethod(store_.java_slots_, store_.methods_.restore_reserve);
  jvm::check(env_, "restoring the reserve");
}

}  // namespace heapbridge::round
