#pragma once

#include <heapbridge/heapbridge.h>

#include "shapes.h"

namespace heapbridge::bench {

// Microseconds, outside the Java collection.
struct RoundTimes {
  double round;    // From the reduced graph to the verdicts, which is the baseline's job.
  double release;  // Recycling the dead peers, which a host does after its pause.
  double graph;    // Checking and reducing the graph, and finding what the survivors reach.
};

// heapbridge, through its C API.
class Contender {
 public:
  explicit Contender(JNIEnv* env);

  // Runs a round on fresh peers, and checks its verdicts.
  RoundTimes time_round(const Shape& shape);

 private:
  [[nodiscard]] heapbridge_statistics statistics() const;

  JNIEnv* env_;
  jclass type_;
  heapbridge_bridge* bridge_ = nullptr;
};

}  // namespace heapbridge::bench
