#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "round/rounds.h"
#include "scenario.h"
#include "simulated_host.h"
#include "simulated_java.h"

namespace heapbridge::test {

// The real round code between two simulated heaps, on one thread. The other threads' actions run from inside
// the mirror thread's calls into Java, so they can fall between any two of its steps.
class World final : round::Rounds::Executor {
 public:
  explicit World(const Scenario& scenario);

  // Plays `script`, checking after each action and step that nothing reachable could be lost. Then calls
  // `at_end`; if that returns true and the mirror's thread is idle, also checks that all garbage gets freed.
  void play(std::span<const Action> script, const std::function<bool()>& at_end);

  // Equal for two worlds with the same future.
  [[nodiscard]] std::uint64_t fingerprint() const;
  [[nodiscard]] std::vector<Action> possible_actions() const;
  // The first promise broken, or empty.
  [[nodiscard]] const std::string& violation() const { return violation_; }

 private:
  struct Reach {
    ObjectSet host = 0;
    ObjectSet java = 0;  // By the peers' numbers.
  };

  void wake() noexcept override {}
  void drain() noexcept override { catch_up(); }

  void play_until_step();
  void perform(Action action);
  void make(unsigned object);
  void take_upcall_step(bool first);
  void rescue(unsigned object);
  void catch_up();
  void collect_host(int generation, round::RoundKind kind, SimulatedHost::Ageing ageing = {});
  void collect_exactly();
  void check_safety();
  void check_progress();
  void require(bool condition, const char* promise);

  void add_host_actions(std::vector<Action>& actions) const;
  void add_java_actions(std::vector<Action>& actions) const;
  [[nodiscard]] Reach reach(ObjectSet extra_host_roots = 0) const;
  [[nodiscard]] ObjectSet java_reachable() const;
  [[nodiscard]] std::uint64_t describe_slot(const round::Slot& slot) const;
  [[nodiscard]] std::uint64_t describe_java(ObjectSet objects) const;
  [[nodiscard]] std::uint64_t describe_bridge() const;
  [[nodiscard]] std::uint64_t describe_host() const;

  const Scenario& scenario_;
  round::Statistics statistics_;
  round::SlotTable slots_{statistics_, round::SlotTable::kChunkSize};
  round::Rounds rounds_{slots_, statistics_, *this};
  SimulatedHost host_;
  SimulatedJava java_;
  SimulatedJava::View program_view_{java_};
  SimulatedJava::View mirror_view_;

  ObjectSet all_ = 0;
  ObjectSet holders_ = 0;
  ObjectSet wrappers_ = 0;
  ObjectSet unborn_ = 0;
  ObjectSet disposed_ = 0;
  ObjectSet locals_ = 0;  // The host roots that user code can see, which a call on its way in is not.
  unsigned upcall_ = kNoObject;

  std::span<const Action> script_;
  const std::function<bool()>* at_end_ = nullptr;
  bool checks_progress_ = false;
  bool interruptible_ = false;
  bool java_has_collected_ = false;
  bool host_is_stopped_ = false;
  // The engine's queue and stack are hidden, so these sum up what has gone into them.
  std::vector<std::uint64_t> backlog_;
  std::uint64_t job_ = 0;  // 0 while the mirror's thread is idle.
  std::string violation_;
};

}  // namespace heapbridge::test
