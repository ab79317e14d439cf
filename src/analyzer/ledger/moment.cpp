#include "analyzer/ledger/moment.h"

#include "analyzer/input/file.h"
#include "analyzer/input/printable.h"

namespace heapbridge::analyzer {

Moment Moment::parse(const std::string& text) {
  Scanner rest(trimmed(text));
  Moment moment{Unit::kLine, 0, printable(text)};
  std::uint32_t number = 0;
  bool valid = false;
  if (rest.skip('+')) {
    moment.unit = Unit::kElapsed;
    valid = rest.decimal(number);
    moment.value = number * kSecond + (rest.skip('.') ? rest.millionths() : 0);
    if (rest.skip("ms")) {
      moment.value /= 1000;
    } else if (rest.skip("min") || rest.skip('m')) {
      moment.value *= 60;
    } else {
      rest.skip('s');
    }
  } else if (TimeParser().read(rest, moment.value)) {
    moment.unit = Unit::kTime;
    valid = true;
    rest.skip('Z');
  } else {
    if (rest.skip("round")) moment.unit = Unit::kRound;
    if (moment.unit == Unit::kRound || rest.skip("line")) rest.skip(':') || rest.skip('=') || rest.skip(' ');
    valid = rest.decimal(number);
    moment.value = number;
  }
  if (!valid || !rest.done())
    throw InputError("'" + moment.text +
                     "' is not a moment; write a time (12:30:05 or +90s), line:1200 or round:3");
  return moment;
}

bool Moment::has_passed(const Position& position, Time start, const RoundBook& rounds) const {
  if (unit == Unit::kLine) return position.line > value;
  if (unit == Unit::kRound) return rounds.is_over(static_cast<std::uint32_t>(value));
  if (position.time == kNoTime) return false;
  return position.time > (unit == Unit::kElapsed ? start + value : resolve_time(value, start));
}

}  // namespace heapbridge::analyzer
