#include "round/control_blocks/peer_interfaces.h"

#include "jvm/classes.h"
#include "jvm/references.h"

namespace heapbridge::round {
namespace {

constexpr const char* kDoing = "looking up the peers' interfaces";

}  // namespace

PeerInterfaces::PeerInterfaces(JNIEnv* env) {
  const jvm::Local user_peer = jvm::require_class(env, "mono/android/IGCUserPeer");
  const jvm::Local stand_in = jvm::require_class(env, "mono/android/GCUserPeer");
  stand_in_constructor_ = jvm::checked(env, env->GetMethodID(stand_in.get(), "<init>", "()V"), kDoing);
  stand_in_class_ = jvm::new_global(env, stand_in.get());
  user_peer_ = resolve(env, user_peer.get(), "monodroidAddReference", "monodroidClearReferences");
  if (const jvm::Local peerable = jvm::optional_class(env, "net/dot/jni/GCUserPeerable")) {
    peerable_ = resolve(env, peerable.get(), "jiAddManagedReference", "jiClearManagedReferences");
  }
}

PeerInterfaces::Interface PeerInterfaces::resolve(JNIEnv* env, jclass type, const char* add,
                                                  const char* clear) {
  Interface result;
  result.add = jvm::checked(env, env->GetMethodID(type, add, "(Ljava/lang/Object;)V"), kDoing);
  result.clear = jvm::checked(env, env->GetMethodID(type, clear, "()V"), kDoing);
  result.type = jvm::new_global(env, type);
  return result;
}

const PeerInterfaces::Interface* PeerInterfaces::interface_of(JNIEnv* env, jobject object) const {
  if (peerable_.type != nullptr && env->IsInstanceOf(object, peerable_.type) == JNI_TRUE) return &peerable_;
  return env->IsInstanceOf(object, user_peer_.type) == JNI_TRUE ? &user_peer_ : nullptr;
}

bool PeerInterfaces::add_edge(JNIEnv* env, jobject source, jobject target) const {
  const Interface* methods = interface_of(env, source);
  if (methods == nullptr) return false;
  const jvalue argument{.l = target};
  env->CallVoidMethodA(source, methods->add, &argument);
  jvm::check(env, "adding an edge");
  return true;
}

void PeerInterfaces::clear_edges(JNIEnv* env, jobject source) const {
  const Interface* methods = interface_of(env, source);
  if (methods == nullptr) return;
  env->CallVoidMethodA(source, methods->clear, nullptr);
  jvm::check(env, "clearing edges");
}

jobject PeerInterfaces::new_stand_in(JNIEnv* env) const {
  return jvm::checked(env, env->NewObjectA(stand_in_class_, stand_in_constructor_, nullptr),
                      "making a stand-in");
}

}  // namespace heapbridge::round
