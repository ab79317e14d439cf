#include "analyzer/parse/log_reader.h"

#include "analyzer/parse/grammar.h"

namespace heapbridge::analyzer {
namespace {

bool starts_bare_frame(std::string_view text) {
  return text.starts_with("   at ") || text.starts_with("  at ");
}

// Whether an unknown line may be within a stack: an elision, a marker, a table's repeated header, or the
// second half of a frame.
bool may_be_in_stack(std::string_view line) {
  line = trimmed(line);
  return line.empty() || line.starts_with("...") || line.starts_with("…") || line.starts_with("---") ||
         line.starts_with("*try") || line.starts_with("take_") || line.starts_with("```") ||
         line.starts_with("Time\t") || contains(line, ":line ");
}

}  // namespace

LogReader::LogReader(File file, std::uint16_t input, RowOrder order, ReadHook hook)
    : chunks_(TextSource(std::move(file), std::move(hook))),
      order_is_known_(order == RowOrder::kAsGiven),
      input_(input),
      next_run_(RunId{input} << 48) {}

bool LogReader::next(Entry& entry) {
  while (true) {
    bool found = false;
    if (!message_.empty()) {
      found = parser_.next(message_, entry.record);
    } else if (!chunk_.empty() || next_chunk()) {
      found = begin_line(entry.record);
    } else {
      return false;
    }
    if (found && place(entry)) return true;
  }
}

bool LogReader::next_chunk() {
  if (!std::exchange(order_is_known_, true)) {
    chunk_ = chunks_.next(ChunkSize::kFull);
    if (!is_newest_first(chunk_)) return !chunk_.empty();
    reverser_.emplace(chunk_, chunks_);
  }
  chunk_ = reverser_ ? reverser_->next(line_) : chunks_.next(ChunkSize::kAny);
  return !chunk_.empty();
}

bool LogReader::begin_line(Record& record) {
  if (chunk_[0] == ' ' && take_frames(record)) return true;
  if (chunk_[0] == '\0') {
    chunk_.remove_prefix(1);
    record = {};
    return true;
  }
  ++line_;
  message_ = take_line(chunk_);
  while (message_.ends_with('\r') || message_.ends_with(' ')) message_.remove_suffix(1);
  if (message_.empty()) return false;

  if (starts_event(Scanner(message_))) {
    // In a runtime's own file, what looked like a header was a title that the user added.
    if (!seen_bracketed_[false]) unwrapper_.forget_title();
    parser_.begin(message_);
    if (!parser_.next(message_, record)) record = {};
    return true;
  }
  if (message_[0] == '-' && message_.ends_with("- beginning of main")) ++connection_;
  const bool surely_bare =
      message_.starts_with("handle 0x") || message_.starts_with("Created P") || message_[0] == '*';
  const bool wrapped = !surely_bare && unwrapper_.unwrap(message_);

  const Tag tag = unwrapper_.header().tag;
  if ((tag == Tag::kChatty || tag == Tag::kTombstone) && read_notice(record)) return true;
  parser_.begin(message_);
  const std::string_view whole = message_;
  if (unwrapper_.header().bracketed && trimmed(whole).starts_with("at ") && contains(whole, "refc ")) {
    message_ = trimmed(whole).substr(1);  // An event is torn into this frame.
  }
  if (parser_.next(message_, record)) return true;
  record = {};
  return run_ && (!wrapped || tag == Tag::kUnknown) && !may_be_in_stack(whole);
}

// Most of a log is bare frames, so they go by in one piece.
bool LogReader::take_frames(Record& record) {
  if (parser_.has_entities()) return false;
  const char* const start = chunk_.data();
  while (starts_bare_frame(chunk_) && chunk_[6] != '[') {
    take_line(chunk_);
    ++line_;
  }
  record.kind = Kind::kFrames;
  record.text = {start, static_cast<std::size_t>(chunk_.data() - start)};
  return !record.text.empty();
}

bool LogReader::read_notice(Record& record) {
  Scanner text(trimmed(message_));
  if (unwrapper_.header().tag == Tag::kTombstone) {
    if (text.skip("pid: ")) text.decimal(crashed_pid_);
    return false;
  }
  // "identical" lines are lost too, but two events in a row never are identical: their counts differ.
  record = {};
  record.kind = Kind::kLinesDropped;
  if (!text.skip_past(" expire ") || !text.decimal(record.count)) return false;
  message_ = {};
  return true;
}

// Returns false for an entry that is to be ignored.
bool LogReader::place(Entry& entry) {
  const Header& header = unwrapper_.header();
  const Record& record = entry.record;
  entry.position = {static_cast<std::uint32_t>(line_), input_, unwrapper_.time()};
  entry.tid = header.tid;
  entry.wrapped = header.pid != 0 || header.tag == Tag::kReferences;
  entry.foreign = header.tag != Tag::kReferences && header.tag != Tag::kUnknown;

  // The tombstone repeats a crash under a pid of its own. A line with no pid goes with the last that had one.
  std::uint32_t pid = header.pid != 0 ? header.pid : pid_;
  if (header.tag == Tag::kTombstone && crashed_pid_ != 0) pid = crashed_pid_;
  if (record.kind == Kind::kLogStart) pid = static_cast<std::uint32_t>(record.count);
  if (record.is_failure()) crashed_pid_ = pid;
  Run& run = run_ && pid == pid_ ? *run_ : run_of(pid);
  if (pid != 0 && record.kind != Kind::kBreak && run.replay.repeats(entry.position.time, connection_))
    return false;

  if (record.is_event()) {
    seen_bracketed_[header.bracketed] = true;
    in_echo_ = entry.wrapped && header.tid == 0 && is_echo(record);
    if (record.table != Table::kLocal && !in_echo_) {
      // Threads print their counts a little out of order, so a fall to 1 must be a long one unless it is one
      // thread's.
      const bool first_of_process = record.kind == Kind::kCreate && record.count == 1 &&
                                    record.other_count == 0 && record.table == Table::kGlobal &&
                                    !run.announced;
      if (first_of_process && run.least_live > (record.thread == run.last_thread ? 0 : 4))
        run.id = next_run_++;
      run.least_live =
          std::int64_t{record.count} + record.other_count - (record.kind == Kind::kDelete ? 1 : 0);
      run.last_thread = record.thread;
    }
  } else if (record.kind == Kind::kLogStart) {
    run = {.id = next_run_++, .announced = true};
  }
  entry.run = run.id;
  entry.pid = pid;
  return !(in_echo_ && record.kind <= Kind::kBridgeFrame);
}

bool LogReader::is_echo(const Record& event) {
  const Echo echo{fingerprint(event), unwrapper_.header().bracketed};
  if (seen_bracketed_[false] && seen_bracketed_[true]) {
    for (Echo& earlier : echoes_) {
      if (earlier.fingerprint != echo.fingerprint || earlier.bracketed == echo.bracketed) continue;
      earlier = {};
      return true;
    }
  }
  echoes_[next_echo_++ % echoes_.size()] = echo;
  return false;
}

LogReader::Run& LogReader::run_of(std::uint32_t pid) {
  // What came before the first pid, in Visual Studio's brackets, was the same process.
  const bool adopt = pid_ == 0 && run_ && seen_bracketed_[true] && runs_.size() == 1;
  const Run fresh = adopt ? *run_ : Run{.id = next_run_};
  const auto [found, added] = runs_.try_emplace(pid, fresh);
  if (added) ++next_run_;
  pid_ = pid;
  return *(run_ = &found->second);
}

}  // namespace heapbridge::analyzer
