#include "hosts/coreclr/peers.h"

#include "hosts/coreclr/host.h"
#include "round/peers.h"

namespace heapbridge::coreclr {
namespace {

round::SlotStore& store() {
  return Host::instance()->store();
}

}  // namespace

NewPeer add_peer(JNIEnv* env, jobject object, round::Kind kind) {
  const round::Handle handle = Host::instance()->add_peer(env, object, kind);
  return {.handle = handle, .cell = &store().slots().of(handle).host_object};
}

void abandon_peer(round::Handle handle) noexcept {
  store().slots().seal(store().slots().of(handle), round::Stamp::kDisposed);
}

Cell* find_cell(round::Handle handle) noexcept {
  round::Slot* slot = store().slots().find(handle);
  return slot == nullptr ? nullptr : &slot->host_object;
}

void rescue_peer(JNIEnv* env, round::Handle handle) {
  (void)store().use(env, handle);
}

Door find_door(round::Handle handle) noexcept {
  round::Slot* slot = store().slots().find(handle);
  if (slot == nullptr || !slot->stamp().is_live_peer()) return {};
  return {.cell = &slot->host_object, .claim = &slot->claim, .pin = &slot->pin};
}

jvm::Local<> peer_object(JNIEnv* env, round::Handle handle) {
  return store().object(env, handle);
}

jweak peer_weak_reference(JNIEnv* env, round::Handle handle) {
  const round::Slot& slot = round::live_slot(store().slots(), handle);
  if (round::needs_rescue(slot)) rescue_peer(env, handle);
  return slot.weak;
}

void dispose_peer(JNIEnv* env, round::Handle handle) {
  round::SlotStore::View java(store(), env);
  round::dispose(java, store().slots(), handle);
}

void pace_call(JNIEnv* env, const void* callee) noexcept {
  Host::instance()->pacer().before_call(env, reinterpret_cast<round::Callee>(callee));
}

void note_java_out_of_memory() noexcept {
  Host::instance()->pacer().note_java_out_of_memory();
}

}  // namespace heapbridge::coreclr
