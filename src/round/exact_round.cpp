#include "round/exact_round.h"

namespace heapbridge::round {

void run_exact_round(RoundSteps& steps, Statistics& statistics) {
  statistics.add(&Counters::rounds, 1);
  statistics.add(&Counters::exact_rounds, 1);
  try {
    {
      const TimeScope timer(statistics, &Counters::mirror_ns);
      steps.mirror();
      steps.unroot();
    }
    {
      const TimeScope timer(statistics, &Counters::forced_java_ns);
      statistics.add(&Counters::forced_java_collections, 1);
      steps.collect();
    }
    const TimeScope timer(statistics, &Counters::mirror_ns);
    steps.reroot();
    steps.clear();  // Only now is that safe: Java may collect again at any moment.
  } catch (...) {
    steps.recover();
    throw;
  }
}

}  // namespace heapbridge::round
