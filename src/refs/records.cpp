#include "refs/records.h"

#include <fmt/compile.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string>

#include "refs/text.h"

namespace heapbridge::refs {
namespace {

constexpr std::size_t kMaxThreadName = 256;
// The fixed text and numbers of the longest event, and a thread name of nothing but escapes.
using Line = std::array<char, 192 + 4 * kMaxThreadName>;

char letter(Reference reference) {
  return reference.type >= 'A' && reference.type <= 'Z' ? reference.type : '*';
}

// Between two UTF-8 characters.
std::string_view shorten(std::string_view name) {
  std::size_t length = std::min(name.size(), kMaxThreadName);
  while (length > 0 && length < name.size() && (name[length] & 0xc0) == 0x80) --length;
  return name.substr(0, length);
}

Escaped type_name(std::string_view name) {
  return {.text = name, .field = Field::kTypeName};
}

// `format` is the event, up to its thread.
template <typename Format, typename... Arguments>
void write_event(Topic topic, const Caller& caller, Format format, Arguments... arguments) noexcept {
  write_or_drop([&] {
    Line line;
    const std::string_view name = caller.thread_name.data() == nullptr ? "(null)" : caller.thread_name;
    const char* end = fmt::format_to(fmt::format_to(line.data(), format, arguments...),
                                     FMT_COMPILE(" from thread '{}'({})\n"),
                                     Escaped{shorten(name), Field::kThreadName}, caller.thread_id);
    const std::string_view event(line.data(), static_cast<std::size_t>(end - line.data()));
    if (is_plain_stack(caller.stack)) {
      write_record(topic, event, caller.stack);
    } else {
      write_record(topic, event, as_frames(caller.stack));
    }
  });
}

void log_local(char sign, int count, Reference reference, const Caller& caller) noexcept {
  write_event(Topic::kLocals, caller, FMT_COMPILE("{}l{} lrefc {} handle 0x{:x}/{}"), sign, sign, count,
              reference.handle, letter(reference));
}

template <typename... Arguments>
void write_peer_line(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) noexcept {
  write_or_drop([&] {
    fmt::memory_buffer line;
    fmt::format_to(fmt::appender(line), format, arguments...);
    write_record(Topic::kGlobals, {}, {line.data(), line.size()});
  });
}

}  // namespace

Caller bridge_caller(std::string_view frame) noexcept {
  thread_local const std::int64_t thread_id = syscall(SYS_gettid);
  return {.thread_name = "finalizer", .thread_id = thread_id, .stack = frame};
}

void log_created(Strength strength, Counts counts, Reference source, Reference made,
                 const Caller& caller) noexcept {
  write_event(Topic::kGlobals, caller,
              FMT_COMPILE("+{}+ grefc {} gwrefc {} obj-handle 0x{:x}/{} -> new-handle 0x{:x}/{}"),
              static_cast<char>(strength), counts.global, counts.weak, source.handle, letter(source),
              made.handle, letter(made));
}

void log_deleted(Strength strength, Counts counts, Reference reference, const Caller& caller) noexcept {
  write_event(Topic::kGlobals, caller, FMT_COMPILE("-{}- grefc {} gwrefc {} handle 0x{:x}/{}"),
              static_cast<char>(strength), counts.global, counts.weak, reference.handle, letter(reference));
}

void log_local_created(int count, Reference reference, const Caller& caller) noexcept {
  log_local('+', count, reference, caller);
}

void log_local_deleted(int count, Reference reference, const Caller& caller) noexcept {
  log_local('-', count, reference, caller);
}

void log_identity(Reference reference, const Identity& identity) noexcept {
  write_peer_line("handle 0x{:x}; key_handle 0x{:x}: Java Type: `{}`; MCW type: `{}`\n", reference.handle,
                  identity.key, type_name(identity.java_type), type_name(identity.host_type));
}

void log_disposing(Reference reference, const Identity& identity, std::string_view stack) noexcept {
  write_or_drop([&] {
    write_peer_line(
        "Disposing PeerReference=0x{:x}/{} IdentityHashCode=0x{:x} Instance=0x{:x} Instance.Type={} "
        "Java.Type={}\n{}",
        reference.handle, letter(reference), identity.key, identity.instance, type_name(identity.host_type),
        type_name(identity.java_type), as_frames(stack));
  });
}

void log_finalizing(const Identity& identity) noexcept {
  write_peer_line("Finalizing Instance.Type={} PeerReference=0x0/G IdentityHashCode=0x{:x} Instance=0x{:x}\n",
                  type_name(identity.host_type), identity.key, identity.instance);
}

void log_text(std::string_view text) noexcept {
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  if (!text.empty()) write_peer_line("{}\n", Escaped{text, Field::kText});
}

}  // namespace heapbridge::refs
