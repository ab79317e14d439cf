#include "baseline.h"

#include <algorithm>
#include <span>

#include "round_arguments.h"

namespace heapbridge::driver {
namespace {

ControlBlock& block_of(const heapbridge_handle_context* context) {
  return *reinterpret_cast<ControlBlock*>(context->control_block);
}

void check(JNIEnv* env) {
  if (env->ExceptionCheck() == JNI_TRUE) env->FatalError("Java threw at the baseline");
}

template <typename Visit>
void for_each_peer(const heapbridge_cross_references& round, const Visit& visit) {
  for (const heapbridge_component& component : std::span(round.components, round.component_count)) {
    for (const auto* context : std::span(component.contexts, component.count)) visit(block_of(context));
  }
}

}  // namespace

Baseline::Baseline(JNIEnv* env, const char* peer_type) {
  jclass type = env->FindClass(peer_type);
  add_reference_ = env->GetMethodID(type, "monodroidAddReference", "(Ljava/lang/Object;)V");
  clear_references_ = env->GetMethodID(type, "monodroidClearReferences", "()V");
  stand_in_class_ = static_cast<jclass>(env->NewGlobalRef(env->FindClass("mono/android/GCUserPeer")));
  stand_in_constructor_ = env->GetMethodID(stand_in_class_, "<init>", "()V");
  type = env->FindClass("java/lang/Runtime");
  gc_ = env->GetMethodID(type, "gc", "()V");
  jobject runtime =
      env->CallStaticObjectMethod(type, env->GetStaticMethodID(type, "getRuntime", "()Ljava/lang/Runtime;"));
  check(env);
  runtime_ = env->NewGlobalRef(runtime);
}

void Baseline::add_reference(JNIEnv* env, jobject source, jobject target) const {
  const jvalue argument{.l = target};
  env->CallVoidMethodA(source, add_reference_, &argument);
  check(env);
}

void Baseline::prepare(JNIEnv* env, const heapbridge_cross_references& round) {
  const auto stand_in_count = std::ranges::count(std::span(round.components, round.component_count), 0U,
                                                 &heapbridge_component::count);
  if (stand_in_count != 0) {
    env->PushLocalFrame(static_cast<jint>(stand_in_count));
    stand_ins_.resize(round.component_count);
  }
  for (std::size_t index = 0; index < round.component_count; ++index) {
    const heapbridge_component& component = round.components[index];
    if (component.count == 0) stand_ins_[index] = env->NewObject(stand_in_class_, stand_in_constructor_);
    for (std::size_t i = 0; component.count > 1 && i < component.count; ++i) {
      ControlBlock& source = block_of(component.contexts[i]);
      add_reference(env, source.handle,
                    block_of(component.contexts[i + 1 == component.count ? 0 : i + 1]).handle);
      source.refs_added = 1;
    }
  }
  const auto object_of = [&](std::size_t index) {
    const heapbridge_component& component = round.components[index];
    return component.count == 0 ? stand_ins_[index] : block_of(component.contexts[0]).handle;
  };
  for (const auto& [source, destination] : std::span(round.cross_references, round.cross_reference_count)) {
    add_reference(env, object_of(source), object_of(destination));
    if (round.components[source].count != 0) block_of(round.components[source].contexts[0]).refs_added = 1;
  }
  if (stand_in_count != 0) env->PopLocalFrame(nullptr);

  for_each_peer(round, [&](ControlBlock& peer) {
    jobject global = peer.handle;
    peer.handle = env->NewWeakGlobalRef(global);
    peer.handle_type = JNIWeakGlobalRefType;
    env->DeleteGlobalRef(global);
  });
}

void Baseline::collect(JNIEnv* env) const {
  env->CallVoidMethod(runtime_, gc_);
  check(env);
}

void Baseline::clean_up(JNIEnv* env, const heapbridge_cross_references& round) const {
  for_each_peer(round, [&](ControlBlock& peer) {
    jweak weak = peer.handle;
    peer.handle = env->NewGlobalRef(weak);
    peer.handle_type = JNIGlobalRefType;
    env->DeleteWeakGlobalRef(weak);
    if (peer.handle == nullptr || peer.refs_added == 0) return;
    env->CallVoidMethodA(peer.handle, clear_references_, nullptr);
    check(env);
    peer.refs_added = 0;
  });
}

}  // namespace heapbridge::driver
