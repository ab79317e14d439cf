#include "analyzer/parse/grammar.h"

namespace heapbridge::analyzer {
namespace {

Table table_named_in(std::string_view words) {
  if (contains(words, "weak") || contains(words, "Weak")) return Table::kWeak;
  return contains(words, "local") || contains(words, "Local") ? Table::kLocal : Table::kGlobal;
}

// ART has a dozen wordings for a reference that is no longer in its table.
bool read_art_error(Scanner& text, Record& record) {
  std::string_view words;
  if (text.until(" reference table overflow (max=", words)) {
    record.kind = Kind::kOverflow;
    record.table = table_named_in(words);
    return text.decimal(record.count);
  }
  const std::string_view all = text.window();
  if (!text.until("0x", words) || !text.hex(record.handle)) return false;
  record.kind = Kind::kDeletedReference;
  record.table = table_named_in(words);
  return contains(all, "deleted ") || contains(words, "stale ") || contains(all, "failed to find entry") ||
         (contains(words, "invalid ") && contains(words, " reference"));
}

bool read_message(Scanner& text, Record& record) {
  if (text.skip("JNI ERROR (app bug): ") || text.skip("JNI DETECTED ERROR IN APPLICATION: ") ||
      text.skip("JNI WARNING: "))
    return read_art_error(text, record);
  if (text.skip("Unable to activate instance of type ")) {
    record.kind = Kind::kActivationFailed;
    record.has_hash = text.until(" from native handle ", record.text) && text.skip_past("(key_handle 0x") &&
                      text.hex(record.hash);
    return record.has_hash;
  }
  if (text.skip("Could not activate JNI Handle ")) {
    record.kind = Kind::kActivationFailed;
    record.has_hash = text.skip_past("(key_handle 0x") && text.hex(record.hash);
    if (text.skip_past(" as managed type '")) text.until("'", record.text);
    return record.has_hash;
  }
  record.kind = Kind::kObjectDisposed;
  if (text.skip("Cannot access disposed object with JniIdentityHashCode=")) {
    std::int32_t hash = 0;
    record.has_hash = text.signed_decimal(hash);
    record.hash = static_cast<std::uint32_t>(hash);
    return record.has_hash;
  }
  if (text.skip("Cannot access a disposed object.")) return true;
  record.kind = Kind::kObjectName;
  return text.skip("Object name: '") && text.until("'", record.text);
}

}  // namespace

bool read_failure(Scanner& text, Record& record) {
  if (!read_message(text, record)) return false;
  if (record.kind != Kind::kObjectDisposed) text.take(text.size());  // Its object's name may follow.
  return true;
}

// "Summary:", or "65 of int[] (2 elements) (65 unique instances)". Either may follow "file.cc:132] ".
bool read_dump_line(Scanner& text, Record& record) {
  const std::string_view line = text.take(Scanner::kMaxField);
  if (line.ends_with("Summary:")) {
    record.kind = Kind::kDumpStart;
    return true;
  }
  const std::size_t of = line.find(" of ");
  if (of == kNowhere) return false;
  const std::size_t start = line.substr(0, of).find_last_not_of("0123456789") + 1;
  const std::string_view before = trimmed(line.substr(0, start));
  if (!before.empty() && !before.ends_with(']') && !before.ends_with(':')) return false;
  Scanner row(line.substr(start));
  if (!row.decimal(record.count) || !row.skip(" of ")) return false;
  record.kind = Kind::kDumpRow;
  record.text = row.word();
  record.other_count = record.count;
  for (std::int32_t number = 0; row.skip_past("(");) {
    if (row.decimal(number) && row.skip(" unique")) record.other_count = number;
  }
  return true;
}

}  // namespace heapbridge::analyzer
