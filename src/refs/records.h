// The records of the reference log, format 1, as docs/logging.md describes them. None of them counts
// anything, and each is dropped unless its topic is on: check is_on() first only to save work.
#pragma once

#include <cstdint>
#include <string_view>

#include "refs/counters.h"
#include "refs/log.h"

namespace heapbridge::refs {

enum class Strength : char { kGlobal = 'g', kWeak = 'w' };

struct Reference {
  std::uint64_t handle = 0;
  char type = 'I';  // L, G, W, or I for none.
};

inline Reference reference_to(const void* handle, char type) {
  return {.handle = reinterpret_cast<std::uintptr_t>(handle), .type = type};
}

struct Caller {
  std::string_view thread_name;  // "(null)" is logged for a view of null.
  std::int64_t thread_id = 0;
  std::string_view stack;  // Frames, innermost first, one to a line.
};

// The bridge itself, on this thread.
Caller bridge_caller(std::string_view frame) noexcept;
inline constexpr std::string_view kWeakenFrame = "   at [[gc:take_weak_global_ref_jni]]\n";
inline constexpr std::string_view kStrengthenFrame = "   at [[gc:take_global_ref_jni]]\n";
inline constexpr std::string_view kReleaseFrame = "   at [[gc:release_peer]]\n";

// `counts` are what Counters::add() returned for this event.
void log_created(Strength strength, Counts counts, Reference source, Reference made,
                 const Caller& caller) noexcept;
void log_deleted(Strength strength, Counts counts, Reference reference, const Caller& caller) noexcept;

// `count` is this thread's, after the event.
void log_local_created(int count, Reference reference, const Caller& caller) noexcept;
void log_local_deleted(int count, Reference reference, const Caller& caller) noexcept;

// What is known of a peer. A name may be empty.
struct Identity {
  std::uint32_t key = 0;       // Java's identity hash.
  std::uint32_t instance = 0;  // The host's.
  std::string_view java_type{};
  std::string_view host_type{};
};

void log_identity(Reference reference, const Identity& identity) noexcept;
void log_disposing(Reference reference, const Identity& identity, std::string_view stack) noexcept;
void log_finalizing(const Identity& identity) noexcept;

// A line that the host wrote itself. It stays one line, and gets a newline if it has none.
void log_text(std::string_view text) noexcept;

}  // namespace heapbridge::refs
