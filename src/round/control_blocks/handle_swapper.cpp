#include "round/control_blocks/handle_swapper.h"

#include "jvm/references.h"
#include "refs/counters.h"
#include "refs/records.h"
#include "support/buffers.h"
#include "support/error.h"

namespace heapbridge::round {
namespace {

using refs::Strength;

constexpr int kRootingAttempts = 3;
// After this many in a row, the next peer has probably survived too.
constexpr std::size_t kRunOfSurvivors = 4;

void publish(ControlBlock peer, jobject handle, jobjectRefType type) {
  __atomic_store_n(peer.handle, handle, __ATOMIC_RELEASE);
  __atomic_store_n(peer.handle_type, type, __ATOMIC_RELEASE);
}

bool is_weak(ControlBlock peer) {
  return *peer.handle_type == JNIWeakGlobalRefType && *peer.handle != nullptr;
}

bool is_collected(JNIEnv* env, jweak weak) {
  return env->IsSameObject(weak, nullptr) == JNI_TRUE;
}

[[noreturn]] void throw_repeated_peer() {
  throw Error(HEAPBRIDGE_INVALID_ARGUMENT, "a peer appears twice in a round");
}

}  // namespace

// Counts a step's swaps: one by one if they are logged, and otherwise all at once.
class HandleSwapper::Tally {
 public:
  explicit Tally(std::string_view frame) {
    if (is_logged_) caller_ = refs::bridge_caller(frame);
  }
  Tally(const Tally&) = delete;
  Tally& operator=(const Tally&) = delete;
  ~Tally() { refs::counters.add(unlogged_); }

  void created(Strength strength, jobject source, jobject made) noexcept {
    if (!count(strength, 1)) return;
    const Strength other = strength == Strength::kWeak ? Strength::kGlobal : Strength::kWeak;
    refs::log_created(strength, counts_, reference(other, source), reference(strength, made), caller_);
  }
  // Call this first: once a reference is deleted, another thread may log a new one of the same value.
  void deleting(Strength strength, jobject handle) noexcept {
    if (count(strength, -1)) refs::log_deleted(strength, counts_, reference(strength, handle), caller_);
  }

 private:
  static refs::Reference reference(Strength strength, jobject handle) {
    return refs::reference_to(handle, strength == Strength::kWeak ? 'W' : 'G');
  }

  // Returns whether to log.
  bool count(Strength strength, std::int32_t change) {
    (strength == Strength::kWeak ? unlogged_.weak : unlogged_.global) += change;
    if (is_logged_) counts_ = refs::counters.add(std::exchange(unlogged_, {}));
    return is_logged_;
  }

  refs::Caller caller_;
  bool is_logged_ = refs::is_on(refs::Topic::kGlobals);
  refs::Counts unlogged_;
  refs::Counts counts_;
};

bool HandleSwapper::weaken(JNIEnv* env, const Components& components,
                           std::span<const std::uint8_t> anchored) {
  spent_.reserve(components.peers().size());  // So that strengthen() cannot fail.
  disposer_.begin(components.peers().size());
  std::size_t weakened = 0;
  try {
    weakened = publish_weak_handles(env, components, anchored);
  } catch (...) {
    disposer_.finish(env);
    throw;
  }
  disposer_.finish(env);
  if (weakened == components.peers().size()) return weakened != 0;
  for (graph::NodeId component = 0; component < components.size(); ++component) {
    if (anchored[component] != 0 && std::ranges::any_of(components.peers(component), is_weak)) {
      throw_repeated_peer();
    }
  }
  return weakened != 0;
}

std::size_t HandleSwapper::publish_weak_handles(JNIEnv* env, const Components& components,
                                                std::span<const std::uint8_t> anchored) {
  Tally tally(refs::kWeakenFrame);
  std::size_t weakened = 0;
  for (graph::NodeId component = 0; component < components.size(); ++component) {
    if (anchored[component] != 0) continue;
    for (const ControlBlock peer : components.peers(component)) {
      jobject global = *peer.handle;
      if (global == nullptr) continue;  // Disposed since the round began.
      if (*peer.handle_type != JNIGlobalRefType) throw_repeated_peer();
      jweak weak = jvm::checked(env, env->NewWeakGlobalRef(global), "making a weak reference");
      tally.created(Strength::kWeak, global, weak);
      publish(peer, weak, JNIWeakGlobalRefType);
      tally.deleting(Strength::kGlobal, global);
      disposer_.add(env, global);
      ++weakened;
    }
  }
  return weakened;
}

bool HandleSwapper::strengthen(JNIEnv* env, const Components& components, const RoundSpew& spew) noexcept {
  Tally tally(refs::kStrengthenFrame);
  all_rooted_ = true;
  for (graph::NodeId component = 0; component < components.size(); ++component) {
    // The ring gives them all one fate, and the first to be rooted holds the rest.
    Fate fate = Fate::kUnknown;
    for (const ControlBlock& peer : components.peers(component)) {
      if (!is_weak(peer)) continue;
      const Fate own = strengthen(env, peer, fate, tally, spew);
      if (fate == Fate::kUnknown) fate = own;
    }
  }
  return all_rooted_;
}

HandleSwapper::Fate HandleSwapper::strengthen(JNIEnv* env, const ControlBlock& peer, Fate component,
                                              Tally& tally, const RoundSpew& spew) noexcept {
  jweak weak = *peer.handle;
  // Testing first costs a survivor one more call, and promoting first costs a dead peer two more.
  const bool tests_first = component == Fate::kUnknown && survivors_in_a_row_ < kRunOfSurvivors;
  const bool is_dead = component == Fate::kDead || (tests_first && is_collected(env, weak));
  jobject global = nullptr;
  for (int attempt = 1; !is_dead; ++attempt) {
    if (reporter_.run_or_report([&] { global = jvm::promote(env, weak, "rooting a survivor"); })) break;
    if (is_collected(env, weak)) break;
    if (attempt < kRootingAttempts) continue;
    // A weak handle serves managed code as well, so long as something else holds the object.
    if (!reporter_.run_or_report([&] { leftovers_.pin(env, weak); })) all_rooted_ = false;
    return Fate::kAlive;
  }

  if (global != nullptr) {
    ++survivors_in_a_row_;
    tally.created(Strength::kGlobal, weak, global);
  } else {
    survivors_in_a_row_ = 0;
    spew.collected(peer);
  }
  publish(peer, global, JNIGlobalRefType);
  tally.deleting(Strength::kWeak, weak);
  spent_.push_back(weak);
  return global != nullptr ? Fate::kAlive : Fate::kDead;
}

void HandleSwapper::repair(JNIEnv* env, const Components& components, const RoundSpew& spew) {
  spent_.reserve(components.peers().size());
  Tally tally(refs::kStrengthenFrame);
  for (const ControlBlock& peer : components.peers()) {
    if (!is_weak(peer) || env->GetObjectRefType(*peer.handle) != JNIWeakGlobalRefType) continue;
    all_rooted_ = true;
    const Fate fate = strengthen(env, peer, Fate::kAlive, tally, spew);
    // The old pin may go only if the peer now has a global reference, or another pin.
    if (fate == Fate::kAlive && all_rooted_) leftovers_.unpin(env, *peer.handle);
  }
}

void HandleSwapper::delete_spent(JNIEnv* env) noexcept {
  for (jweak weak : spent_) env->DeleteWeakGlobalRef(weak);
  if (is_oversized(spent_, spent_.size())) spent_ = std::vector<jweak>();
  spent_.clear();
}

}  // namespace heapbridge::round
