#include "hosts/coreclr/calls/array_changes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "hosts/coreclr/calls/arrays.h"
#include "hosts/coreclr/calls/primitives.h"

namespace heapbridge::coreclr {
namespace {

// Bits are compared, not numbers: a NaN is unchanged, and a zero that changes sign is not.
template <typename T>
bool is_same(const T* before, const T* after, jsize count) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  return std::memcmp(before, after, static_cast<size_t>(count) * sizeof(T)) == 0;
}

// Whole blocks are tested with no branch for each element, so that the compiler can use vectors.
constexpr jsize kBlock = 32;

template <typename T>
bool is_block_all_changed(const T* before, const T* after) {
  std::uint8_t unchanged = 0;
  for (jsize i = 0; i < kBlock; ++i)
    unchanged |= static_cast<std::uint8_t>(to_bits(before[i]) == to_bits(after[i]));
  return unchanged == 0;
}

// Calls `visit` with the start and the length of each run of changed elements.
template <typename T, typename Visit>
void visit_changes(const T* before, const T* after, jsize length, const Visit& visit) {
  if (length == 0 || is_same(before, after, length)) return;
  for (jsize at = 0; at < length;) {
    while (length - at >= kBlock && is_same(before + at, after + at, kBlock)) at += kBlock;
    while (at < length && is_same(before + at, after + at, 1)) ++at;
    const jsize start = at;
    while (length - at >= kBlock && is_block_all_changed(before + at, after + at)) at += kBlock;
    while (at < length && !is_same(before + at, after + at, 1)) ++at;
    if (at > start) visit(start, at - start);
  }
}

}  // namespace

size_t size_of(Kind element) {
  return visit_primitive(element, []<typename F>(F) { return sizeof(typename F::Type); });
}

// In chunks that stay in the cache. A critical section would save that copy, but while one is open, some
// collectors ignore a request to collect.
void read_changes(JNIEnv* env, jobject copy, Kind element, jsize length, const void* before,
                  void* destination) {
  visit_primitive(element, [&]<typename F>(F) {
    using T = F::Type;
    constexpr jsize kChunk = 8192 / sizeof(T);
    std::array<T, kChunk> chunk;
    for (jsize done = 0; done < length;) {
      const jsize count = std::min(kChunk, length - done);
      read_array(env, copy, element, done, count, chunk.data());
      visit_changes(static_cast<const T*>(before) + done, chunk.data(), count, [&](jsize start, jsize run) {
        std::copy_n(chunk.data() + start, run, static_cast<T*>(destination) + done + start);
      });
      done += count;
    }
  });
}

void write_changes(JNIEnv* env, jobject array, Kind element, jsize length, const void* before,
                   const void* copy) {
  visit_primitive(element, [&]<typename F>(F) {
    const auto* after = static_cast<const F::Type*>(copy);
    visit_changes(static_cast<const F::Type*>(before), after, length, [&](jsize start, jsize run) {
      write_array(env, array, element, start, run, after + start);
    });
  });
}

}  // namespace heapbridge::coreclr
