#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hosts/mono/runtime.h"
#include "round/control_blocks/components.h"

namespace heapbridge::mono {

// The base classes of .NET for Android's peers, and where each keeps its JNI reference: in fields of its own
// up to .NET 9, and from .NET 10 in a control block. Once made, it allocates nothing in Mono's heap.
class PeerClasses {
 public:
  // Throws Error if a class is missing, or has neither layout.
  PeerClasses(const Runtime& mono, std::span<Image* const> images);

  // Answers SGen, which asks once whether a class is a peer class: when code first uses it.
  [[nodiscard]] bool classify(Class* type) const;
  // Throws Error if SGen settled that earlier, and so would finalize peers that Java still holds.
  void check_that_sgen_asked() const;

  // Nothing for an object that is no peer, or owns no handle. Valid until Mono moves the object.
  [[nodiscard]] std::optional<round::ControlBlock> reference_of(Object* object) const;
  // Java's identity hash as the peer recorded it, or 0.
  [[nodiscard]] std::uint32_t key_of(Object* peer) const;

 private:
  // Offsets from the object's start, where 0 says that there is no such field.
  struct Base {
    Class* type;
    std::uint32_t control_block;
    std::uint32_t handle;
    std::uint32_t handle_type;
    std::uint32_t key;
  };

  void add_base(Class* type);
  [[nodiscard]] const Base* base_of(Class* type) const;

  Runtime mono_;
  std::vector<Base> bases_;
  mutable std::atomic<unsigned> classified_{0};  // A bit for each of them.
};

}  // namespace heapbridge::mono
