#include "analyzer/parse/record_parser.h"

#include "analyzer/parse/grammar.h"

namespace heapbridge::analyzer {
namespace {

// How many lines of something else may come between an overflow and the rows of its dump.
constexpr int kDumpPatience = 60;

using Grammar = bool (*)(Scanner&, Record&);

bool attempt(Grammar grammar, std::string_view& message, Record& record) {
  Scanner text(message);
  record = {};
  if (!grammar(text, record)) return false;
  message = text.rest();
  return true;
}

bool read_record(std::string_view& message, Record& record) {
  switch (message[0]) {
    case '+':
    case '-':
      return attempt(read_event, message, record);
    case 'D':
    case 'F':
    case 'W':
    case 'w':
    case 't':
    case '*':
      return attempt(read_peer_line, message, record);
    case 'h':
      return attempt(read_peer_line, message, record) || attempt(read_collector_line, message, record);
    case 'C':
      return attempt(read_peer_line, message, record) || attempt(read_failure, message, record);
    case 'J':
    case 'U':
    case 'O':
      return attempt(read_failure, message, record);
    default:
      return attempt(read_collector_line, message, record);
  }
}

// Most lines of a logcat are other programs'. Two rare letters rule nearly all of those out at memchr's
// speed.
bool may_hold_record(std::string_view message) {
  for (std::size_t x = message.find('x'); x != kNowhere; x = message.find('x', x + 1)) {
    const std::string_view before = message.substr(0, x);
    if (before.ends_with("andle 0") || before.ends_with("Code=0") || before.ends_with("DisposedE"))
      return true;
  }
  for (std::size_t j = message.find('J'); j != kNowhere; j = message.find('J', j + 1)) {
    if (message.substr(j).starts_with("JNI ") || message.substr(j).starts_with("JniIdentity")) return true;
  }
  return false;
}

bool search(std::string_view& message, Record& record) {
  if (may_hold_record(message.substr(0, Scanner::kMaxField))) {
    for (message.remove_prefix(1); !message.empty(); message.remove_prefix(1)) {
      if (std::string_view("+-CDFhJUO").find(message[0]) != kNowhere && read_record(message, record))
        return true;
    }
  }
  message = {};
  return false;
}

}  // namespace

bool RecordParser::next(std::string_view& message, Record& record) {
  while (!message.empty() && is_blank(message[0])) message.remove_prefix(1);
  if (message.empty()) return false;
  if (message.starts_with("at ")) {
    record = {};
    const bool pseudo = message.starts_with("at [[gc:take") || message.starts_with("at [[clr-gc:take");
    record.kind = pseudo ? Kind::kBridgeFrame : Kind::kFrames;
    record.text = std::exchange(message, {});
    return true;
  }

  const std::string_view whole = message;
  bool found = read_record(message, record);
  if (!has_entities_ && (!found || (record.is_event() && !message.empty())) && starts_event(Scanner(whole)) &&
      (contains(whole, "-&gt;") || contains(whole, "thread &"))) {
    has_entities_ = true;
    decode(message = whole);
    found = read_record(message, record);
  }
  if (!found && dump_lines_left_ > 0) {
    --dump_lines_left_;
    found = attempt(read_dump_line, message, record);
  }
  found = found || search(message, record);
  if (found && record.kind >= Kind::kOverflow && record.kind <= Kind::kDumpRow)
    dump_lines_left_ = kDumpPatience;
  return found;
}

void RecordParser::decode(std::string_view& message) {
  constexpr std::pair<std::string_view, char> kEntities[] = {
      {"&gt;", '>'},    {"&lt;", '<'},    {"&amp;", '&'},  {"&quot;", '"'}, {"&#39;", '\''}, {"&#x27;", '\''},
      {"&#039;", '\''}, {"&apos;", '\''}, {"&nbsp;", ' '}, {"&#96;", '`'},  {"&#43;", '+'}};
  if (!contains(message, "&")) return;
  decoded_.clear();
  while (!message.empty()) {
    const auto* entity =
        message[0] != '&' ? std::end(kEntities) : std::ranges::find_if(kEntities, [&](const auto& each) {
          return message.starts_with(each.first);
        });
    const bool known = entity != std::end(kEntities);
    decoded_ += known ? entity->second : message[0];
    message.remove_prefix(known ? entity->first.size() : 1);
  }
  message = decoded_;
}

}  // namespace heapbridge::analyzer
