#include "baseline.h"

#include "fixture.h"

namespace heapbridge::bench {

Baseline::Baseline(JNIEnv* env)
    : env_(env),
      type_(env->FindClass("bench/BaselinePeer")),
      add_reference_(env->GetMethodID(type_, "addReference", "(Ljava/lang/Object;)V")),
      clear_references_(env->GetMethodID(type_, "clearReferences", "()V")),
      system_(env->FindClass("java/lang/System")),
      gc_(env->GetStaticMethodID(system_, "gc", "()V")) {}

double Baseline::time_round(const Shape& shape) {
  peers_.clear();
  jobject held = make_objects(env_, shape, type_, [&](jobject object) {
    peers_.push_back({.handle = env_->NewGlobalRef(object), .has_references = false});
  });

  Clock::time_point start = Clock::now();
  prepare(shape);
  double overhead = microseconds_since(start);
  env_->CallStaticVoidMethod(system_, gc_);
  start = Clock::now();
  clean_up();
  overhead += microseconds_since(start);

  for (std::uint32_t peer = 0; peer < peers_.size(); ++peer) {
    verify((peers_[peer].handle != nullptr) == shape.survives(peer), "the baseline's verdicts are right");
    if (peers_[peer].handle != nullptr) env_->DeleteGlobalRef(peers_[peer].handle);
  }
  env_->DeleteLocalRef(held);
  return overhead;
}

void Baseline::add_reference(ControlBlock& source, const ControlBlock& target) {
  const jvalue argument{.l = target.handle};
  env_->CallVoidMethodA(source.handle, add_reference_, &argument);
  if (env_->ExceptionCheck() == JNI_TRUE) verify(false, "an edge was added");
  source.has_references = true;
}

void Baseline::prepare(const Shape& shape) {
  const std::size_t size = shape.component_size;
  for (std::size_t first = 0; size > 1 && first < peers_.size(); first += size) {
    for (std::size_t i = 1; i < size; ++i) add_reference(peers_[first + i - 1], peers_[first + i]);
    add_reference(peers_[first + size - 1], peers_[first]);
  }
  for (const auto& [source, target] : shape.references)
    add_reference(peers_[source * size], peers_[target * size]);
  for (ControlBlock& peer : peers_) {
    jobject global = peer.handle;
    peer.handle = env_->NewWeakGlobalRef(global);
    env_->DeleteGlobalRef(global);
  }
}

void Baseline::clean_up() {
  for (ControlBlock& peer : peers_) {
    jweak weak = peer.handle;
    peer.handle = env_->NewGlobalRef(weak);
    env_->DeleteWeakGlobalRef(weak);
    if (peer.handle == nullptr || !peer.has_references) continue;
    env_->CallVoidMethodA(peer.handle, clear_references_, nullptr);
    if (env_->ExceptionCheck() == JNI_TRUE) verify(false, "edges were cleared");
  }
}

}  // namespace heapbridge::bench
