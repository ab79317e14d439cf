// The order of an exact round, which is the same for every host and for both peer stores.
#pragma once

#include "round/statistics.h"

namespace heapbridge::round {

// One round's work on one store's candidates. Java may collect at any moment, even inside a step, and a step
// that throws may have done any part of its work.
class RoundSteps {
 public:
  // Copies the candidates' references into the Java heap. What an edge could not be made to stays rooted.
  virtual void mirror() = 0;
  virtual void unroot() = 0;
  virtual void collect() = 0;
  // Roots the survivors, and records the others as dead.
  virtual void reroot() = 0;
  virtual void clear() = 0;
  // From wherever a step failed, leaves each candidate rooted or dead.
  virtual void recover() noexcept = 0;

 protected:
  ~RoundSteps() = default;
};

// Decides candidates now. They must be rooted, and afterwards each is rooted or dead, even if this throws.
void run_exact_round(RoundSteps& steps, Statistics& statistics);

}  // namespace heapbridge::round
