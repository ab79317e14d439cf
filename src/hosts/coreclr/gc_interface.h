// The parts of CoreCLR's interface between its execution engine and its collector that the bridge uses.
// Both sides are C++ objects, so a method is a slot number in a virtual table. Slots keep their numbers
// within a major version.
#pragma once

#include <cstddef>
#include <cstdint>

namespace heapbridge::coreclr {

struct Object;
struct ScanContext;
struct AllocationContext;

// The execution engine's major version going in, and the collector's coming out.
struct VersionInfo {
  std::uint32_t major;
  std::uint32_t minor;
  std::uint32_t build;
  const char* name;
};
inline constexpr std::uint32_t kKnownEngineVersion = 4;  // .NET 10.
inline constexpr std::uint32_t kKnownCollectorVersion = 5;

struct Interface {
  void* const* methods;
};

template <std::size_t Number, typename Signature>
struct Method;

template <std::size_t Number, typename Result, typename... Arguments>
struct Method<Number, Result(Arguments...)> {
  using Function = Result (*)(Interface*, Arguments...);

  static Function in(void* const* methods) { return reinterpret_cast<Function>(methods[Number]); }
  static Result call(Interface* self, Arguments... arguments) {
    return in(self->methods)(self, arguments...);
  }
  static void replace(void** methods, Function function) {
    methods[Number] = reinterpret_cast<void*>(function);
  }
};

using PromoteFunction = void (*)(Object** reference, ScanContext* context, std::uint32_t flags);
using WeakScanFunction = void (*)(Object** reference, std::uintptr_t* extra, std::uintptr_t, std::uintptr_t);
using ObjectVisitor = bool (*)(Object* object, void* context);
using ReferenceVisitor = bool (*)(Object* source, Object** reference, void* context);
using HandleVisitor = void (*)(Object** reference, Object* secondary, std::uint32_t flags,
                               ScanContext* context, bool dependent);
inline constexpr std::uint32_t kWeakHandleFlag = 0x2;

// IGCToCLR.
namespace engine {
inline constexpr std::size_t kMethodCount = 64;  // An upper bound.
using RestartEE = Method<1, void(bool)>;
using GcScanRoots = Method<2, void(PromoteFunction, int, int, ScanContext*)>;
using AfterGcScanRoots = Method<5, void(int, int, ScanContext*)>;
using BeforeGcScanRoots = Method<4, void(int, bool, bool)>;
using SyncBlockCacheWeakPtrScan = Method<8, void(WeakScanFunction, std::uintptr_t, std::uintptr_t)>;
using EnablePreemptiveGC = Method<13, bool()>;
using DisablePreemptiveGC = Method<14, void()>;
}  // namespace engine

// IGCHeap.
namespace heap {
inline constexpr std::size_t kMethodCount = 128;  // An upper bound, with the collector's private ones.
using GetNumberOfFinalizable = Method<10, std::size_t()>;
using GetNextFinalizable = Method<11, Object*()>;
using WhichGeneration = Method<22, unsigned(Object*)>;
using GarbageCollect = Method<28, std::int32_t(int, bool, int)>;
using IsPromoted = Method<35, bool(Object*)>;
using GetCurrentObjSize = Method<44, std::size_t()>;
using Alloc = Method<53, Object*(AllocationContext*, std::size_t, std::uint32_t)>;
using DiagWalkObject2 = Method<62, void(Object*, ReferenceVisitor, void*)>;
using DiagWalkHeap = Method<63, void(ObjectVisitor, void*, int, bool)>;
using DiagScanHandles = Method<67, void(HandleVisitor, int, ScanContext*)>;
using DiagScanDependentHandles = Method<68, void(HandleVisitor, int, ScanContext*)>;

// GarbageCollect's modes.
inline constexpr int kNonBlocking = 0x1;
inline constexpr int kBlocking = 0x2;
}  // namespace heap

// Whether a scan marks, rather than relocates.
inline bool is_marking(const ScanContext* context) {
  constexpr std::size_t kPromotionOffset = 24;
  return reinterpret_cast<const bool*>(context)[kPromotionOffset];
}

// For an unmarked object only: marking sets a bit in the pointer to its type.
inline std::uint64_t size_of(const Object* object) {
  struct Type {
    std::uint32_t flags;  // With the top bit set, the low half is the size of an element.
    std::uint32_t base_size;
  };
  struct Header {
    const Type* type;
    std::uint32_t length;
  };
  const auto* header = reinterpret_cast<const Header*>(object);
  const std::uint32_t flags = header->type->flags;
  return header->type->base_size + (flags >> 31 == 0 ? 0 : std::uint64_t{flags & 0xffff} * header->length);
}

}  // namespace heapbridge::coreclr
