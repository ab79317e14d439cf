#include "analyzer/parse/grammar.h"

namespace heapbridge::analyzer {
namespace {

// Takes the last field of a line, to which the next record may be glued.
std::string_view take_last_field(Scanner& text) {
  constexpr std::string_view kOpenings[] = {"+g+",
                                            "-g-",
                                            "+w+",
                                            "-w-",
                                            "+l+",
                                            "-l-",
                                            "Created",
                                            "Disposing",
                                            "Finalizing",
                                            "handle",
                                            "*take_weak",
                                            "*try_take_global",
                                            "take_weak_global_ref",
                                            "take_global_ref",
                                            "Warning:"};
  const std::string_view window = text.window();
  for (std::size_t space = window.find(' '); space != kNowhere; space = window.find(' ', space + 1)) {
    for (const std::string_view opening : kOpenings) {
      if (window.substr(0, space).ends_with(opening)) return text.take(space - opening.size());
    }
    if (window.substr(space).starts_with("  ")) return text.take(space);
  }
  return text.take(window.size());
}

void skip_letter(Scanner& text) {
  if (text.skip('/')) text.take(1);
}

bool read_peer_reference(Scanner& text, Record& record) {
  if (text.skip("JniObjectReference(Handle=0x")) {
    if (!text.hex(record.handle) || !text.skip_past(")")) return false;
  } else if (text.skip("0x") && text.hex(record.handle)) {
    skip_letter(text);
  } else {
    return false;
  }
  record.has_hash = text.skip(" IdentityHashCode=0x") && text.hex(record.hash);
  record.has_instance = text.skip(" Instance=0x") && text.hex(record.instance);
  return record.has_hash;
}

// What follows Created, Disposing or Finalizing.
bool read_peer(Scanner& text, Record& record) {
  if (text.skip("handle 0x") || text.skip("Throwable handle 0x")) {
    if (!text.hex(record.handle)) return false;
    skip_letter(text);
    return record.kind != Kind::kNamed;
  }
  if (text.skip("Instance.Type="))
    return text.until(" PeerReference=", record.text) && read_peer_reference(text, record);
  if (!text.skip("PeerReference=") || !read_peer_reference(text, record)) return false;
  if (!text.skip(" Instance.Type=")) return false;
  if (record.kind != Kind::kFinalizing && text.until(" Java.Type=", record.text)) {
    if (record.text.ends_with(',')) record.text.remove_suffix(1);
    record.detail = take_last_field(text);
    return true;
  }
  record.text = take_last_field(text);
  return record.kind != Kind::kNamed;  // Which was cut short.
}

// What follows "handle 0x". A generic type has backticks of its own.
bool read_handle_line(Scanner& text, Record& record) {
  if (!text.hex(record.handle)) return false;
  skip_letter(text);
  record.has_hash = text.skip("; key_handle 0x") && text.hex(record.hash);
  if (text.skip(": Java Type: `")) {
    record.kind = Kind::kNamed;
    if (!text.until("`; MCW type: `", record.detail)) return false;
    const std::string_view window = text.window();
    std::size_t end = window.find('`');
    while (end != kNowhere && is_digit(text.peek(end + 1))) end = window.find('`', end + 1);
    record.text = text.take(end);
    return text.skip('`');
  }
  record.kind = Kind::kCollected;
  if (text.skip("; MCW type: `")) return text.until("`: was collected by a Java GC", record.text);
  return text.skip("; was collected by a Java GC");
}

bool read_note(Scanner& text, Record& record) {
  if (text.skip("take_weak_global_ref handle=0x") ||
      (text.skip("*take_weak") && text.skip_past(" handle=0x"))) {
    record.kind = Kind::kWeakenNote;
    return text.hex(record.handle);
  }
  record.kind = Kind::kBridgeFrame;
  return text.skip("take_weak_global_ref_jni") || text.skip("take_global_ref_jni") ||
         text.skip("take_weak_global_ref_2_1_compat") || text.skip("take_global_ref_2_1_compat");
}

}  // namespace

bool read_peer_line(Scanner& text, Record& record) {
  const auto as = [&](Kind kind) {
    record.kind = kind;
    return read_peer(text, record);
  };
  if (text.skip("handle 0x")) return read_handle_line(text, record);
  if (text.skip("Created ")) return as(Kind::kNamed);
  if (text.skip("Disposing ")) return as(Kind::kDisposing);
  if (text.skip("Finalizing ")) return as(Kind::kFinalizing);
  if ((text.skip("warning: not replacing previous ") && text.skip_past("key_handle 0x")) ||
      (text.skip("Warning: Not registering ") && text.skip_past("IdentityHashCode=0x"))) {
    record.kind = Kind::kSecondWrapper;
    record.has_hash = text.hex(record.hash);
    text.take(text.size());
    return record.has_hash;
  }
  return read_note(text, record);
}

}  // namespace heapbridge::analyzer
