#include "analyzer/parse/grammar.h"

namespace heapbridge::analyzer {
namespace {

// "119.72ms", "60us" or "1.2s".
bool read_duration(Scanner& text, Time& duration) {
  std::uint32_t whole = 0;
  if (!text.decimal(whole)) return false;
  const Time millionths = whole * kSecond + (text.skip('.') || text.skip(',') ? text.millionths() : 0);
  text.skip(' ');
  const Time divisor = text.skip("ms") ? 1000 : text.skip("us") ? kSecond : text.skip('s') ? 1 : 0;
  if (divisor != 0) duration = millionths / divisor;
  return divisor != 0;
}

// The fields of these lines vary with the version, so each is looked for by name.
Scanner value_of(Scanner text, std::string_view name) {
  return text.skip_past(name) ? text : Scanner({});
}

bool read_mono_line(Scanner& text, Record& record) {
  if (text.skip("BRIDGE: Complete, was running for ")) {
    record.kind = Kind::kRoundComplete;
    return read_duration(text, record.duration);
  }
  if (text.skip("MAJOR:") || text.skip("MAJOR_CONCURRENT_FINISH:")) {
    record.kind = Kind::kFullCollection;
    return true;
  }
  record.kind = Kind::kRoundGraph;
  if (text.skip("TAR_BRIDGE")) {
    value_of(text, " objects ").decimal(record.other_count);
    return value_of(text, " bridges ").decimal(record.count);
  }
  value_of(text, " num_hash_entries ").decimal(record.other_count);
  return value_of(text, " num-objects ").decimal(record.count);
}

bool read_round_report(Scanner& text, Record& record) {
  record.kind = Kind::kRoundReport;
  if (!text.decimal(record.other_count) || !text.skip(':')) return false;
  Scanner time = value_of(text, " time=");
  TimeParser().read(time, record.started);
  record.text = value_of(text, " kind=").word();
  record.detail = value_of(text, " cause=").word();
  Scanner total = value_of(text, " total=");
  return value_of(text, " peers=").decimal(record.count) && read_duration(total, record.duration);
}

// Mono's "0x10 [Ns::Type] handle 0x1 key_handle 0x2". Its key was always zero for a year.
bool read_mono_member(Scanner& text, Record& record) {
  record.kind = Kind::kRoundMember;
  if (!text.skip_past(" [") || !text.until("] handle 0x", record.text) || !text.hex(record.handle))
    return false;
  record.has_hash = text.skip(" key_handle 0x") && text.hex(record.hash) && record.hash != 0;
  return true;
}

bool read_clr_member(Scanner& text, Record& record) {
  record.kind = Kind::kRoundMember;
  if (!text.hex(record.handle) || !text.skip(" [") || !text.until("]", record.detail)) return false;
  if (record.detail == "unknown class") record.detail = {};
  return true;
}

bool read_line(Scanner& text, Record& record) {
  const auto counts = [&](Kind kind) {
    record.kind = kind;
    return text.signed_decimal(record.count);
  };
  if (text.skip("obj 0x")) return read_mono_member(text, record);
  if (text.skip("gref 0x")) return read_clr_member(text, record);
  if (text.skip("GC_")) return read_mono_line(text, record);
  if (text.skip("bridge round ")) return read_round_report(text, record);
  if (text.skip("cross references callback invoked with "))
    return counts(Kind::kRoundStart) && text.skip(" sccs and ") && text.decimal(record.other_count);
  if (text.skip("GC cleanup summary: "))
    return counts(Kind::kRoundSummary) && text.skip(" objects tested - resurrecting ") &&
           text.decimal(record.other_count);
  if (text.skip("GREF GC Threshold: ")) return counts(Kind::kThreshold);
  if (text.skip("heapbridge reference log, ")) return text.skip_past(" pid ") && counts(Kind::kLogStart);
  if (text.skip("Explicit ")) {
    record.kind = Kind::kJavaCollection;
    return text.skip_past(" GC freed ") && text.skip_past(" total ") && read_duration(text, record.duration);
  }
  return is_digit(text.peek()) && counts(Kind::kThresholdHit) && text.skip(" outstanding GREFs. ");
}

}  // namespace

bool read_collector_line(Scanner& text, Record& record) {
  if (!read_line(text, record)) return false;
  text.take(text.size());
  return true;
}

}  // namespace heapbridge::analyzer
