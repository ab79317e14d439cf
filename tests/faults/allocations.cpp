// The library exports none of these, so they replace its own allocator and nobody else's.
#include <algorithm>
#include <cstdlib>
#include <new>

#include "injector.h"

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

// Its callers do without when it fails, so that would be no fault.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(std::max<std::size_t>(size, 1));
}

void* operator new(std::size_t size) {
  void* memory = heapbridge::faults::strikes_allocation(size) ? nullptr : operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void* operator new[](std::size_t size) {
  return operator new(size);
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

void operator delete[](void* memory) noexcept {
  std::free(memory);
}

void operator delete[](void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
