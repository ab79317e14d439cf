#include "simulated_java.h"

#include <mutex>

namespace heapbridge::test {
namespace {

jobject reference_to(unsigned object) {
  return reinterpret_cast<jobject>(std::uintptr_t{object} + 1);  // NOLINT(performance-no-int-to-ptr)
}

unsigned first_of(ObjectSet set) {
  return static_cast<unsigned>(std::countr_zero(set));
}

}  // namespace

unsigned SimulatedJava::object_of(jobject reference) {
  return reference == nullptr ? kNoObject
                              : static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(reference) - 1);
}

unsigned SimulatedJava::allocate() {
  unsigned object = 0;
  do {
    object = first_of(~taken.get());
    if (object == kNoObject) return object;
  } while (contains(taken.add(only(object)), object));
  objects.at(object).fields.set(0);
  objects.at(object).mirror.set(0);
  alive.add(only(object));
  return object;
}

round::Handle SimulatedJava::add_peer(round::SlotTable& slots, round::Kind kind) {
  const std::shared_lock running(safepoint);
  const unsigned object = allocate();
  if (object == kNoObject) return round::kNoHandle;
  const round::Handle handle = slots.allocate(kind);
  weakly_referenced.add(only(object));
  slots.of(handle).weak = reference_to(object);
  roots.at(round::index_of(handle)).set(only(object));
  round::count_new_peer(slots.of(handle), nullptr);
  return handle;
}

ObjectSet SimulatedJava::reachable() const {
  ObjectSet rooted = statics.get() | stacks.get();
  for (const auto& root : roots) rooted |= root.get();
  for_each(alive.get(), [&](unsigned object) {
    if (objects.at(object).pins.load(std::memory_order_relaxed) > 0) rooted |= only(object);
  });
  return closure(rooted, [&](unsigned object) {
    return objects.at(object).fields.get() | objects.at(object).mirror.get();
  });
}

void SimulatedJava::collect() {
  const std::scoped_lock stopped(safepoint);
  alive.set(alive.get() & reachable());
  taken.set(alive.get() | weakly_referenced.get() | reserved);
}

void SimulatedJava::View::announce(Operation operation, std::uint64_t detail) {
  if (before_step_) before_step_(detail << 8 | static_cast<std::uint64_t>(operation));
}

std::shared_lock<std::shared_mutex> SimulatedJava::View::step(Operation operation, std::uint64_t detail) {
  announce(operation, detail);
  return std::shared_lock(java_.safepoint);
}

void SimulatedJava::View::set_root(round::SlotIndex slot, jobject object) {
  const auto running = step(Operation::kRoot, 2 * slot + (object == nullptr ? 0 : 1));
  java_.roots.at(slot).set(only(object_of(object)) & java_.alive.get());
}

jweak SimulatedJava::View::make_weak(round::SlotIndex rooted) {
  const std::shared_lock running(java_.safepoint);
  java_.weakly_referenced.add(java_.roots.at(rooted).get());
  return reference_to(first_of(java_.roots.at(rooted).get()));
}

void SimulatedJava::View::delete_weak(jweak weak) noexcept {
  const std::shared_lock running(java_.safepoint);
  java_.weakly_referenced.remove(only(object_of(weak)));
}

bool SimulatedJava::View::is_collected(jweak weak) noexcept {
  const auto running = step(Operation::kTest, object_of(weak));
  return !contains(java_.alive.get(), object_of(weak));
}

jobject SimulatedJava::View::make_pin(jweak weak) {
  if (before_pin) before_pin();
  const std::shared_lock running(java_.safepoint);
  if (!contains(java_.alive.get(), object_of(weak))) return nullptr;
  java_.objects.at(object_of(weak)).pins.fetch_add(1, std::memory_order_relaxed);
  return weak;
}

void SimulatedJava::View::delete_pin(jobject pin) noexcept {
  const auto running = step(Operation::kUnpin, object_of(pin));
  java_.objects[object_of(pin)].pins.fetch_sub(1, std::memory_order_relaxed);
}

void SimulatedJava::View::root(std::span<const round::SlotIndex> slots, std::span<const jweak> weaks,
                               std::span<std::uint8_t> verdicts) {
  for (std::size_t i = 0; i < slots.size(); ++i) {
    set_root(slots[i], weaks[i]);
    verdicts[i] = java_.roots.at(slots[i]).get() != 0 ? 1 : 0;
  }
}

void SimulatedJava::View::unroot(std::span<const round::SlotIndex> slots) {
  for (const round::SlotIndex slot : slots) set_root(slot, nullptr);
}

std::size_t SimulatedJava::View::make_arrays(std::span<const NewArray> arrays) {
  std::size_t made = 0;
  for (; made < arrays.size() && java_.has_room_for_arrays; ++made) {
    const auto running = step(Operation::kNewArray, 0);
    const unsigned array = java_.allocate();
    if (array == kNoObject) break;
    java_.roots.at(arrays[made].slot).set(only(array));
  }
  return made;
}

void SimulatedJava::View::link(std::span<const Link> links) {
  for (const Link& link : links) {
    const auto running = step(Operation::kLink, std::uint64_t{link.source} << 32 | link.target);
    const ObjectSet target = link.target == round::kNoSlot ? 0 : java_.roots.at(link.target).get();
    for_each(java_.roots.at(link.source).get(), [&](unsigned source) {
      Word<ObjectSet>& mirror = java_.objects.at(source).mirror;
      mirror.set(link.element == kHolderField ? target : mirror.get() | target);
    });
  }
}

void SimulatedJava::View::collect() {
  announce(Operation::kCollect, 0);
  java_.collect();
}

}  // namespace heapbridge::test
