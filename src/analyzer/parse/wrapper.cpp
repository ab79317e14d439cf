#include "analyzer/parse/wrapper.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxHeader = 160;

bool is_priority(char c) {
  return c == 'I' || c == 'D' || c == 'W' || c == 'E' || c == 'F' || c == 'V' || c == 'A';
}

Tag classify(std::string_view tag) {
  tag = trimmed(tag);
  if (tag == "monodroid-gref" || tag == "monodroid-lref" || tag.starts_with("NativeAot:"))
    return Tag::kReferences;
  if (tag == "DEBUG") return Tag::kTombstone;
  if (tag == "chatty") return Tag::kChatty;
  return tag.empty() ? Tag::kUnknown : Tag::kOther;
}

// With nothing else to go by, only these are taken for tags: a message, too, may start with a word and a
// colon.
bool is_familiar(std::string_view tag) {
  tag = trimmed(tag);
  return (classify(tag) != Tag::kOther && !tag.empty()) || tag.starts_with("monodroid") || tag == "Mono" ||
         tag == "mono-rt" || tag == "art" || tag == "dalvikvm" || tag.starts_with("zygote");
}

bool read_tag(Scanner& text, std::string_view& tag) {
  const std::string_view start = text.rest().substr(0, kMaxHeader);
  std::size_t colon = start.find(':');
  while (colon != kNowhere && colon + 1 < text.size() && !is_blank(text.peek(colon + 1)))
    colon = start.find(':', colon + 1);
  if (colon == kNowhere) return false;
  tag = text.take(colon);
  text.take(2);
  return true;
}

// The last number before the end of `text`.
std::uint32_t last_number(std::string_view text) {
  std::uint32_t number = 0;
  Scanner(text.substr(text.find_last_not_of("0123456789") + 1)).decimal(number);
  return number;
}

// "I/tag( 930): ", "I/tag(uid: 930): " or "I/tag: ".
bool read_slashed(Scanner& text, Header& header) {
  text.take(2);
  std::string_view tag;
  const std::string_view start = text.rest().substr(0, kMaxHeader);
  const std::size_t open = start.find('(');
  if (open < start.find(": ") && contains(start, "):") && text.until("):", tag)) {
    header.pid = last_number(tag);
    tag = tag.substr(0, tag.rfind('('));
    text.skip(' ');
  } else if (!read_tag(text, tag)) {
    return false;
  }
  header.tag = classify(tag);
  return true;
}

// " 930" or " 930: 931", perhaps after "uid:", and the tid perhaps in hex.
bool read_ids(Scanner text, Header& header) {
  std::array<std::uint32_t, 3> ids{};
  std::size_t count = 0;
  for (std::string_view field; count < ids.size() && !text.done(); ++count) {
    if (!text.until(":", field)) field = text.take(kMaxHeader);
    Scanner number(trimmed(field));
    number.skip("0x") ? number.hex(ids[count]) : number.decimal(ids[count]);
  }
  header.pid = ids[count == 3 ? 1 : 0];
  header.tid = ids[count == 3 ? 2 : 1];
  return header.pid != 0;
}

// -v process is "I( 930) message  (tag)", and -v thread "I( 930: 931) message".
bool read_parenthesised(Scanner& text, Header& header) {
  std::string_view ids;
  text.take(2);
  if (!text.until(")", ids) || !read_ids(Scanner(ids), header)) return false;
  const std::string_view message = text.rest();
  if (const std::size_t open = message.rfind("  (");
      open != kNowhere && message.ends_with(')') && header.tid == 0) {
    header.tag = classify(message.substr(open + 3, message.size() - open - 4));
    text = Scanner(message.substr(0, open));
  }
  return true;
}

// -v long puts " 4252: 4277 I/tag ]" after the time, on a line of its own.
bool read_long(Scanner& text, Header& header) {
  std::string_view ids;
  std::string_view tag;
  if (!text.until("/", ids) || ids.size() < 2 || !text.until("]", tag)) return false;
  header.tag = classify(tag);
  ids = trimmed(ids.substr(0, ids.size() - 1));
  if (ids.starts_with('+') || ids.starts_with('-')) ids.remove_prefix(std::min<std::size_t>(5, ids.size()));
  return read_ids(Scanner(ids), header);
}

// Visual Studio's Device Log: device, type, pid, tag and message, with tabs between.
bool read_tabbed(Scanner& text, Header& header) {
  Scanner rest(text.rest().substr(0, kMaxHeader));
  std::string_view field;
  for (int column = 0; column < 4 && rest.until("\t", field); ++column) {
    Scanner pid(field);
    if (column < 2 || !pid.decimal(header.pid) || !pid.done()) continue;
    if (!rest.until("\t", field)) break;
    header.tag = classify(field);
    text.take(static_cast<std::size_t>(rest.rest().data() - text.rest().data()));
    return true;
  }
  header = {};
  return false;
}

// The columns before the priority: threadtime's "[zone] [uid] pid tid", or Android Studio's
// "pid-tid[/package] [tag] [package]", where the user may have hidden any.
struct Columns {
  std::string_view first_word;
  int words = 0;  // Since the last number.
  bool studio = false;

  void add(std::string_view word, Header& header) {
    Scanner field(word);
    std::uint32_t number = 0;
    if (!field.decimal(number) || !(field.done() || field.peek() == '-')) {
      if (words++ == 0) first_word = word;
      return;
    }
    *this = {};
    studio = field.skip('-') && field.decimal(header.tid);
    if (!studio && header.pid != 0 && header.tid == 0) {
      header.tid = number;
    } else if (!studio && header.tid != 0) {
      header.pid = std::exchange(header.tid, number);
    } else {
      header.pid = number;
    }
  }

  // `text` is at the priority.
  bool finish(Scanner& text, Header& header, bool after_time) const {
    const bool padded = text.peek(2) == ' ' || text.size() <= 2;
    text.take(2);
    if (words == 0 && !studio && !padded) {
      std::string_view tag;
      if (!read_tag(text, tag)) return false;
      header.tag = classify(tag);
      return true;
    }
    // A word with a dot may be the package, with the tag hidden.
    if (words > 1 || !contains(first_word, ".")) header.tag = classify(first_word);
    text.skip(' ');
    return padded || studio || after_time || is_familiar(first_word);
  }
};

bool read_columns(Scanner& text, Header& header, bool after_time) {
  Columns columns;
  for (int column = 0; column < 6 && columns.words <= 2; ++column) {
    text.skip_blanks();
    if (is_priority(text.peek())) {
      if (text.peek(1) == '/') return read_slashed(text, header);
      if (text.peek(1) == '(' && column == 0) return read_parenthesised(text, header);
      if (text.peek(1) == ' ' || text.size() == 1) return columns.finish(text, header, after_time);
    }
    const std::string_view word = text.word();
    if (word.empty() || word.ends_with(':')) break;
    columns.add(word, header);
  }
  return false;
}

// "[tag] " or "tag: ".
bool read_tag_alone(Scanner& text, Header& header) {
  std::string_view tag;
  text.skip_blanks();
  header.bracketed = text.skip('[');
  if (!(header.bracketed ? text.until("]", tag) : read_tag(text, tag) && is_familiar(tag))) return false;
  if (header.bracketed) text.skip(' ');
  header.tag = classify(tag);
  return true;
}

// Byte-order marks, which joined files have in the middle, and the marks of a quoted paste.
void skip_quoting(Scanner& text) {
  while (text.skip(' ') || text.skip('>') || text.skip("\xef\xbb\xbf")) {
  }
}

}  // namespace

bool Unwrapper::unwrap(std::string_view& line) {
  if (line.starts_with('\x1b')) line = without_colours(line);
  Scanner text(line);
  if (!is_digit(text.peek())) {
    skip_quoting(text);
    line = text.rest();
  }
  const bool long_form = text.skip("[ ");
  if (long_form) text.skip_blanks();

  Time time = kNoTime;
  const bool timed = is_digit(text.peek()) && times_.read(text, time);
  Header header;
  if (long_form) {
    if (!timed || !read_long(text, header)) return false;
    header_ = header;
  } else if (!read_header(text, timed)) {
    if (!timed) return false;
    header_ = {};
  }
  if (timed) time_ = time;
  line = text.rest();
  return true;
}

bool Unwrapper::read_header(Scanner& text, bool after_time) {
  for (std::size_t tried = 0; tried < known_.size(); ++tried) {
    const std::size_t index = (latest_ + tried) % known_.size();
    const Known& known = known_[index];
    if (known.text.empty() || !text.rest().starts_with(known.text)) continue;
    latest_ = index;
    header_ = known.header;
    text.take(known.text.size());
    return true;
  }

  Scanner start = text;
  if (after_time) start.skip(':') || start.skip('Z');
  Header header;
  Scanner rest = start;
  if (!read_tabbed(rest, header) && !read_columns(rest, header, after_time)) {
    header = {};
    rest = start;
    if (!read_tag_alone(rest, header)) return false;
  }
  const std::string_view taken =
      text.rest().substr(0, static_cast<std::size_t>(rest.rest().data() - text.rest().data()));
  if (taken.ends_with(' ') || taken.ends_with('\t')) {
    latest_ = std::exchange(oldest_, (oldest_ + 1) % known_.size());
    known_[latest_].text = taken;
    known_[latest_].header = header;
  }
  header_ = header;
  text = rest;
  return true;
}

std::string_view Unwrapper::without_colours(std::string_view line) {
  plain_.clear();
  for (Scanner text(line); !text.done();) {
    plain_ += text.take(text.rest().find("\x1b["));
    if (!text.skip("\x1b[")) break;
    while (is_digit(text.peek()) || text.peek() == ';') text.take(1);
    text.take(1);
  }
  return plain_;
}

}  // namespace heapbridge::analyzer
