// A heapbridge_bridge for one test, and a way to watch or disturb calls on it.
#pragma once

#include <heapbridge/heapbridge.h>

#include <stdexcept>

#include "faults.h"
#include "java.h"

namespace heapbridge::test {

// For the calls that only set a test up.
inline void require_ok(heapbridge_status status) {
  if (status != HEAPBRIDGE_OK) throw std::runtime_error(heapbridge_last_error());
}

template <typename Body>
faults::Outcome under(const faults::Plan& plan, const Body& body) {
  faults::Outcome outcome;
  faults::heapbridge_test_arm(&plan);
  body();
  faults::heapbridge_test_disarm(&outcome);
  return outcome;
}

class Bridge {
 public:
  Bridge() { require_ok(heapbridge_create(java::env(), &bridge_)); }
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;
  ~Bridge() { heapbridge_destroy(bridge_, java::env()); }

  heapbridge_bridge* get() const { return bridge_; }

  // Deletes the local reference, so that only the peer holds the object.
  heapbridge_peer adopt(jobject object, heapbridge_peer_kind kind) const {
    heapbridge_peer peer = 0;
    require_ok(heapbridge_peer_create(bridge_, java::env(), object, kind, &peer));
    java::env()->DeleteLocalRef(object);
    return peer;
  }

  heapbridge_status status_of(heapbridge_peer peer) const {
    jobject object = nullptr;
    const heapbridge_status status = heapbridge_peer_object(bridge_, java::env(), peer, &object);
    java::env()->DeleteLocalRef(object);
    return status;
  }

  // Calls `use` with the peer's Java object.
  template <typename Use>
  auto with_object(heapbridge_peer peer, const Use& use) const {
    struct Local {
      jobject object = nullptr;
      ~Local() { java::env()->DeleteLocalRef(object); }
    } local;
    require_ok(heapbridge_peer_object(bridge_, java::env(), peer, &local.object));
    return use(local.object);
  }

  int id_of(heapbridge_peer peer) const { return with_object(peer, java::id_of); }

  java::Watch watch(heapbridge_peer peer) const {
    return with_object(peer, [](jobject object) { return java::Watch(object); });
  }

  heapbridge_statistics statistics() const {
    heapbridge_statistics statistics{};
    require_ok(heapbridge_get_statistics(bridge_, &statistics, sizeof statistics));
    return statistics;
  }

 private:
  heapbridge_bridge* bridge_ = nullptr;
};

}  // namespace heapbridge::test
