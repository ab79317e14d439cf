#include "refs/spew.h"

#include <fmt/format.h>

#include "refs/text.h"

namespace heapbridge::refs {
namespace {

template <typename... Arguments>
void spew(fmt::format_string<const Arguments&...> format, const Arguments&... arguments) noexcept {
  if (is_on(Topic::kSpew))
    write_or_drop([&] { write_record(Topic::kSpew, fmt::format(format, arguments...)); });
}

double milliseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace

void spew_graph(std::size_t groups, std::size_t edges) noexcept {
  spew("cross references callback invoked with {} sccs and {} xrefs.\n", groups, edges);
}

void spew_group(std::size_t group, std::size_t objects) noexcept {
  spew("group {} with {} objects\n", group, objects);
}

void spew_object(const void* address, std::uint64_t handle, const Identity& identity) noexcept {
  // Mono writes Namespace::Name, and a generic type's arguments may have dots of their own.
  const std::string_view type = identity.host_type.empty() ? identity.java_type : identity.host_type;
  const std::size_t dot = type.substr(0, type.find('[')).rfind('.');
  const bool has_namespace = dot != std::string_view::npos;
  spew("\tobj {} [{}::{}] handle 0x{:x} key_handle 0x{:x}\n", address,
       Escaped{type.substr(0, has_namespace ? dot : 0), Field::kTypeName},
       Escaped{type.substr(has_namespace ? dot + 1 : 0), Field::kTypeName}, handle, identity.key);
}

void spew_java_object(std::uint64_t handle, std::string_view java_type) noexcept {
  spew("gref 0x{:x} [{}]\n", handle, Escaped{java_type, Field::kText});
}

void spew_edge(std::size_t edge, std::size_t source, std::size_t target) noexcept {
  spew("xref [{}] {} -> {}\n", edge, source, target);
}

void spew_collected(Reference weak, const Identity& identity) noexcept {
  spew("handle 0x{:x}/W; key_handle 0x{:x}; MCW type: `{}`: was collected by a Java GC\n", weak.handle,
       identity.key, Escaped{identity.host_type, Field::kTypeName});
}

void spew_collected(Reference weak) noexcept {
  spew("handle 0x{:x}/W; was collected by a Java GC\n", weak.handle);
}

void spew_summary(std::size_t tested, std::size_t survivors) noexcept {
  spew("GC cleanup summary: {} objects tested - resurrecting {}.\n", tested, survivors);
}

void spew_round(const RoundReport& report) noexcept {
  if (!is_on(Topic::kSpew)) return;
  write_or_drop([&] {
    spew(
        "bridge round {}: time={} kind={} cause={} peers={} total={:.3f}ms walk={:.3f}ms reduce={:.3f}ms "
        "mirror={:.3f}ms java_gc={:.3f}ms\n",
        report.number, format_time(report.started), report.kind, report.cause, report.peers,
        milliseconds(report.total), milliseconds(report.walk), milliseconds(report.reduce),
        milliseconds(report.mirror), milliseconds(report.java_gc));
  });
}

}  // namespace heapbridge::refs
