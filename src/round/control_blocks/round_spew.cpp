#include "round/control_blocks/round_spew.h"

#include <algorithm>

#include "jvm/references.h"
#include "refs/spew.h"
#include "refs/text.h"

namespace heapbridge::round {
namespace {

refs::Identity identity_of(const PeerDescription& description) {
  return {.key = description.key, .host_type = description.host_type};
}

}  // namespace

RoundSpew::RoundSpew(const Components& components, const DescribePeer& describe, const Statistics& statistics)
    : components_(components), describe_(describe), statistics_(statistics) {
  if (!is_on_) return;
  before_ = statistics.read();
  started_ = std::chrono::system_clock::now();
  start_ = std::chrono::steady_clock::now();
}

PeerDescription RoundSpew::describe(const ControlBlock& peer) const {
  return describe_(static_cast<std::size_t>(&peer - components_.peers().data()));
}

void RoundSpew::graph(JNIEnv* env) const noexcept {
  if (!is_on_) return;
  refs::spew_graph(components_.size(), components_.references().size());
  for (graph::NodeId component = 0; component < components_.size(); ++component) {
    refs::spew_group(component, components_.peers(component).size());
    for (const ControlBlock& peer : components_.peers(component)) {
      jobject handle = *peer.handle;
      if (handle == nullptr) continue;
      refs::write_or_drop([&] {
        if (describe_) {
          const PeerDescription description = describe(peer);
          refs::spew_object(description.address, reinterpret_cast<std::uintptr_t>(handle),
                            identity_of(description));
        } else {
          std::string name = jvm::class_name(env, handle);
          std::ranges::replace(name, '.', '/');
          refs::spew_java_object(reinterpret_cast<std::uintptr_t>(handle), name);
        }
      });
    }
  }
  std::size_t number = 0;
  for (const graph::Edge edge : components_.references()) refs::spew_edge(number++, edge.source, edge.target);
}

void RoundSpew::print_collected(const ControlBlock& peer) const noexcept {
  const refs::Reference weak = refs::reference_to(*peer.handle, 'W');
  if (describe_) {
    refs::write_or_drop([&] { refs::spew_collected(weak, identity_of(describe(peer))); });
  } else {
    refs::spew_collected(weak);
  }
}

void RoundSpew::summary() const noexcept {
  if (!is_on_) return;
  const std::span peers = components_.peers();
  const auto survivors =
      std::ranges::count_if(peers, [](ControlBlock peer) { return *peer.handle != nullptr; });
  refs::spew_summary(peers.size(), static_cast<std::size_t>(survivors));
  const Counters after = statistics_.read();
  refs::spew_round({.number = after.rounds,
                    .started = started_,
                    .cause = "runtime",
                    .peers = peers.size(),
                    .total = std::chrono::steady_clock::now() - start_,
                    .mirror = std::chrono::nanoseconds(after.mirror_ns - before_.mirror_ns),
                    .java_gc = std::chrono::nanoseconds(after.forced_java_ns - before_.forced_java_ns)});
}

}  // namespace heapbridge::round
