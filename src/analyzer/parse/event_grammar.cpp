#include "analyzer/parse/grammar.h"

namespace heapbridge::analyzer {
namespace {

// "1cda/G". Without its letter, the handle may have been cut short.
bool read_handle(Scanner& text, std::uint64_t& handle, char& letter) {
  if (!text.hex(handle) || !text.skip('/') || text.done()) return false;
  letter = text.take(1)[0];
  return true;
}

// "name'(12)". The name is free text.
[[gnu::noinline]] bool read_named_thread(Scanner& text, Record& record) {
  const std::string_view window = text.window();
  for (std::size_t quote = window.find('\''); quote != kNowhere; quote = window.find('\'', quote + 1)) {
    Scanner rest = text;
    rest.take(quote + 1);
    if (rest.skip('(') && rest.decimal(record.thread) && rest.skip(')')) {
      record.text = window.substr(0, quote);
      text = rest;
      return true;
    }
    if (window.substr(0, quote).ends_with(" from thread ")) break;  // Another event is torn into this one.
  }
  return false;
}

// Nearly every event is on one of two threads.
bool read_thread(Scanner& text, Record& record) {
  const std::size_t length = text.sees("(null)'(") ? 6 : text.sees("finalizer'(") ? 9 : 0;
  Scanner rest = text;
  const std::string_view name = rest.take(length);
  if (length != 0 && rest.skip("'(") && rest.decimal(record.thread) && rest.skip(')')) {
    record.text = name;
    text = rest;
    return true;
  }
  Scanner named = text;
  const bool found = read_named_thread(named, record);
  text = named;
  return found;
}

bool read_counts(Scanner& text, Record& record) {
  if (record.table == Table::kLocal) return text.skip("lrefc ") && text.signed_decimal(record.count);
  if (!text.skip("grefc ") || !text.signed_decimal(record.count)) return false;
  if (text.skip(" gwrefc ") && !text.signed_decimal(record.other_count)) return false;
  if (record.table == Table::kWeak) std::swap(record.count, record.other_count);
  return true;
}

}  // namespace

[[gnu::flatten]] bool read_event(Scanner& line, Record& record) {
  Scanner text = line;  // A copy stays in registers.
  if (!starts_event(text)) return false;
  const char table = text.peek(1);
  if (table != 'g' && table != 'w' && table != 'l') return false;
  record.kind = text.peek() == '+' ? Kind::kCreate : Kind::kDelete;
  record.table = table == 'g' ? Table::kGlobal : table == 'w' ? Table::kWeak : Table::kLocal;
  text.take(4);
  if (text.skip("thread '") && !(read_thread(text, record) && text.skip(' '))) return false;
  if (!read_counts(text, record)) return false;

  if (text.skip(" obj-handle 0x")) {
    if (!read_handle(text, record.source, record.source_letter) || !text.skip(" -> new-handle 0x"))
      return false;
  } else if (!text.skip(" handle 0x")) {
    return false;
  }
  char letter = 0;
  if (!read_handle(text, record.handle, letter)) return false;
  if (letter == 'L' && record.source_letter == 'L' && record.table != Table::kLocal)
    record.source_letter = 'I';  // Dalvik calls everything local.

  if (text.skip(" from thread '")) {
    read_thread(text, record);
  } else if (text.skip(" from ")) {
    text.skip_blanks();
    if (text.sees("at ") || text.sees("take_")) record.detail = text.take(text.size());
  }
  line = text;
  return true;
}

}  // namespace heapbridge::analyzer
