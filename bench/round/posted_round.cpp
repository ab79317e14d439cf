#include "posted_round.h"

#include "fixture.h"

namespace heapbridge::bench {

PostedRound::PostedRound(JNIEnv* env, const Shape& shape) : env_(env), shape_(shape) {
  jclass type = env->FindClass("bench/BaselinePeer");
  held_ = make_objects(env, shape, type, [&](jobject object) {
    blocks_.push_back(
        {.handle = env->NewGlobalRef(object), .handle_type = JNIGlobalRefType, .refs_added = 0});
  });
  env->DeleteLocalRef(type);
  for (std::uint32_t peer = 0; peer < blocks_.size(); ++peer) {
    arguments_.add_peer(&blocks_[peer]);
    if ((peer + 1) % shape.component_size == 0) arguments_.end_component();
  }
  for (std::uint32_t hub = 0; hub < shape.hub_count; ++hub) arguments_.end_component();
  for (const auto& [source, target] : shape.references) arguments_.add_reference(source, target);
  round_ = arguments_.get();
}

PostedRound::~PostedRound() {
  for (const driver::ControlBlock& block : blocks_) {
    if (block.handle != nullptr) env_->DeleteGlobalRef(block.handle);
  }
  env_->DeleteLocalRef(held_);
}

void PostedRound::verify_verdicts() const {
  for (std::uint32_t peer = 0; peer < blocks_.size(); ++peer) {
    verify((blocks_[peer].handle != nullptr) == shape_.survives(peer), "the verdicts are right");
  }
}

}  // namespace heapbridge::bench
