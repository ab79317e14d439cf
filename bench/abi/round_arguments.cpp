#include "round_arguments.h"

namespace heapbridge::driver {

void RoundArguments::add_peer(void* control_block, std::int32_t identity_hash) {
  contexts_.push_back({.identity_hash_code = identity_hash,
                       .control_block = static_cast<heapbridge_control_block*>(control_block)});
}

void RoundArguments::end_component() {
  components_.push_back({.count = contexts_.size() - ended_peers_, .contexts = nullptr});
  ended_peers_ = contexts_.size();
}

void RoundArguments::add_reference(std::size_t source, std::size_t destination) {
  references_.push_back({.source = source, .destination = destination});
}

heapbridge_cross_references* RoundArguments::get() {
  context_pointers_.clear();
  for (heapbridge_handle_context& context : contexts_) context_pointers_.push_back(&context);
  heapbridge_handle_context** next = context_pointers_.data();
  for (heapbridge_component& component : components_) {
    component.contexts = component.count == 0 ? nullptr : next;
    next += component.count;
  }
  round_ = {.component_count = components_.size(),
            .components = components_.data(),
            .cross_reference_count = references_.size(),
            .cross_references = references_.data()};
  return &round_;
}

}  // namespace heapbridge::driver
