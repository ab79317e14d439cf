#include "round/control_blocks/control_block_store.h"

#include "round/exact_round.h"
#include "support/error.h"

namespace heapbridge::round {

class ControlBlockStore::Steps final : public RoundSteps {
 public:
  Steps(ControlBlockStore& store, JNIEnv* env, const Components& components, const RoundSpew& spew)
      : store_(store), env_(env), components_(components), spew_(spew) {}

  void mirror() override { anchored_ = store_.mirror_.write(env_, components_); }
  void unroot() override { has_unrooted_ = store_.swapper_.weaken(env_, components_, anchored_); }
  void collect() override {
    if (has_unrooted_ && !store_.collector_.collect(env_)) {
      store_.reporter_.report("Java ignored Runtime.gc(): explicit collections may be disabled");
    }
  }
  void reroot() override { all_rooted_ = store_.swapper_.strengthen(env_, components_, spew_); }
  void clear() override {
    if (all_rooted_) store_.mirror_.clear(env_, components_);
  }
  void recover() noexcept override {
    reroot();
    clear();
  }

 private:
  ControlBlockStore& store_;
  JNIEnv* env_;
  const Components& components_;
  const RoundSpew& spew_;
  std::span<const std::uint8_t> anchored_;
  bool has_unrooted_ = false;
  bool all_rooted_ = false;
};

ControlBlockStore::ControlBlockStore(JNIEnv* env, Reporter& reporter)
    : reporter_(reporter),
      leftovers_(env),
      mirror_(env, leftovers_, reporter),
      collector_(env),
      swapper_(env, leftovers_, reporter) {
  (void)catch_errors([&] { mirror_.rehearse(env); });
}

void ControlBlockStore::decide(JNIEnv* env, const Components& components,
                               const DescribePeer& describe) noexcept {
  swapper_.delete_spent(env);
  const Reporter::RoundScope scope(reporter_);
  const RoundSpew spew(components, describe, statistics_);
  reporter_.run_or_report([&] {
    if (!components.all_global()) {
      swapper_.repair(env, components, spew);
      throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "a peer's handle is not a global reference");
    }
    spew.graph(env);
    Steps steps(*this, env, components, spew);
    run_exact_round(steps, statistics_);
  });
  spew.summary();
}

void ControlBlockStore::tidy(JNIEnv* env) noexcept {
  swapper_.delete_spent(env);
  collector_.prepare(env);
}

}  // namespace heapbridge::round
