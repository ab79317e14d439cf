
#include <cmath>

#include "analyzer/findings/words.h"
#include "analyzer/views/html.h"

namespace heapbridge::analyzer {
namespace {

constexpr double kLeft = 64;
constexpr double kRight = 1030;
constexpr double kTop = 8;
constexpr int kProbes = 120;

// The smallest of 1, 2, 5, 10... of which four reach `top`.
double tick_for(double top) {
  const double power = std::pow(10, std::floor(std::log10(std::max(top / 4, 1.0))));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * 4 >= top) return factor * power;
  }
  return 10 * power;
}

// A frame with a process's whole log across it: by time if it has times, else by line.
class Chart {
 public:
  Chart(const Process& process, double bottom, double top)
      : census_(process.census()),
        bottom_(bottom),
        tick_(tick_for(top)),
        ticks_(std::max(1, static_cast<int>(std::ceil(top / tick_)))) {}

  double x(const Position& position) const {
    const auto along = [&](const Position& at) { return static_cast<double>(by_time() ? at.time : at.line); };
    const double share =
        (along(position) - along(census_.first)) / std::max(along(census_.last) - along(census_.first), 1.0);
    return kLeft + std::clamp(share, 0.0, 1.0) * (kRight - kLeft);
  }
  double y(double value) const {
    return bottom_ - std::max(value, 0.0) / (tick_ * ticks_) * (bottom_ - kTop);
  }

  template <typename Label>
  std::string open(std::string_view name, const Label& label) const {
    std::string svg =
        compose(R"(<svg viewBox="0 0 1034 {}" role="img" aria-label="{}">)", bottom_ + 22, name);
    for (int i = 0; i <= ticks_; ++i) {
      svg += compose(
          R"(<path class="grid" d="M{0} {1:.1f}H{2}"/><text x="{3}" y="{4:.1f}" text-anchor="end">{5}</text>)",
          kLeft, y(i * tick_), kRight, kLeft - 8, y(i * tick_) + 4,
          label(static_cast<std::int64_t>(i * tick_)));
    }
    for (int i = 0; i <= 4; ++i) {
      const auto between = [&](std::int64_t from, std::int64_t to) { return from + (to - from) * i / 4; };
      std::string text = by_time()
                             ? format_time_of_day(between(census_.first.time, census_.last.time))
                             : compose("line {}", grouped(between(census_.first.line, census_.last.line)));
      if (by_time() && census_.last.time - census_.first.time > 20 * kSecond) text.resize(text.size() - 4);
      svg += compose(R"(<text x="{}" y="{}" text-anchor="{}">{}</text>)", kLeft + (kRight - kLeft) * i / 4,
                     bottom_ + 19,
                     i == 0   ? "start"
                     : i == 4 ? "end"
                              : "middle",
                     text);
    }
    return svg;
  }

  std::string series(const std::vector<Timeline::Point>& points, std::string_view colour,
                     std::int64_t (*value)(const Timeline::Point&)) const {
    std::string path;
    for (const Timeline::Point& point : points)
      path += compose("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x(point.position),
                      y(static_cast<double>(value(point))));
    return compose(
        R"(<g class="{0}"><path class="area" d="{1}V{2}H{3:.1f}Z"/><path class="line" d="{1}"/></g>)", colour,
        path, bottom_, x(points[0].position));
  }

  // Shows `text` while the pointer is between two positions.
  std::string probe(double from, double to, std::string_view text) const {
    return compose(
        R"(<rect class="probe" x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{}</title></rect>)", from,
        kTop, std::max(to - from, 0.0), bottom_ - kTop, escaped(text));
  }

 private:
  bool by_time() const { return census_.first.time != kNoTime && census_.last.time > census_.first.time; }

  const Census& census_;
  double bottom_;
  double tick_;
  int ticks_;
};

}  // namespace

std::string references_chart(const Findings& findings, const Process& process) {
  constexpr double kBottom = 170;
  const std::vector<Timeline::Point>& points = process.timeline().points();
  const Chart chart(process, kBottom,
                    static_cast<double>(std::ranges::max(points, {}, &Timeline::Point::total).total()));
  std::string svg =
      chart.open("Live references over time", [](std::int64_t count) { return grouped(count); });
  svg += chart.series(points, "total", [](const Timeline::Point& point) { return point.total(); });

  std::string ticks;
  for (double last = -kRight; const Round& round : process.rounds().latest()) {
    if (const double x = chart.x(round.start); x - last >= 2)
      ticks += compose("M{:.1f} {}h1.5v-8h-1.5z", last = x, kBottom);
  }
  svg += compose(R"(<path class="mark java" d="{}"/>)", ticks);
  const std::size_t stride = points.size() / kProbes + 1;
  for (std::size_t i = 0; i < points.size(); i += stride) {
    const Timeline::Point& point = points[i];
    svg += chart.probe(chart.x(point.position),
                       i + stride < points.size() ? chart.x(points[i + stride].position) : kRight,
                       compose("{} global and {} weak at {}", grouped(point.global), grouped(point.weak),
                               place(findings.ledger, point.position)));
  }
  for (const Incident& incident : findings.incidents) {
    if (incident.process != &process) continue;
    svg += compose(
        R"(<rect class="mark fault" x="{:.1f}" y="{}" width="3" height="{}"><title>{}</title></rect>)",
        chart.x(incident.failure->position) - 1.5, kTop, kBottom - kTop, escaped(incident.title));
  }
  return svg + "</svg>";
}

std::string rounds_chart(const Findings& findings, const Process& process) {
  constexpr double kBottom = 120;
  const RoundTotals totals = process.rounds().totals();
  const bool timed = totals.timed > 0;
  const auto size = [&](const Round& round) {
    return timed ? static_cast<double>(round.duration()) : round.peers();
  };
  const Chart chart(process, kBottom, timed ? static_cast<double>(totals.longest) : totals.largest);
  std::string svg = chart.open(
      "Bridge rounds", [&](std::int64_t value) { return timed ? duration_text(value) : grouped(value); });

  std::array<const Round*, 2 * kProbes + 1> tallest{};  // Where rounds crowd, the tallest stands for them.
  for (const Round& round : process.rounds().latest()) {
    const Round*& slot =
        tallest[static_cast<std::size_t>((chart.x(round.start) - kLeft) / (kRight - kLeft) * 2 * kProbes)];
    if (!slot || size(round) > size(*slot)) slot = &round;
  }
  for (const Round* round : tallest) {
    if (!round) continue;
    const double top = std::min(chart.y(size(*round)), kBottom - 1);
    const std::string title =
        compose("Round {}: {}{}{}, at {}", round->number, counted(round->peers(), "peer"),
                round->duration() == kNoTime ? "" : " in ",
                round->duration() == kNoTime ? "" : duration_text(round->duration()),
                place(findings.ledger, round->start));
    svg += compose(
        R"(<rect class="mark {}" x="{:.1f}" y="{:.1f}" width="4" height="{:.1f}"><title>{}</title></rect>)",
        round->storm != 0 ? "fault" : "java", chart.x(round->start) - 2, top, kBottom - top, escaped(title));
  }
  return svg + "</svg>";
}

std::string history_chart(const Group& group) {
  std::string path = "M0 29";
  for (std::size_t i = 0; i < group.history.size(); ++i)
    path += compose("L{} {}", (i + 1) * 120 / group.history.size(),
                    29 - 28 * group.history[i] / std::max<std::uint64_t>(group.count, 1));
  return compose(
      R"(<svg class="{0}" viewBox="0 0 120 30"><title>When they were made</title><path class="area" d="{1}V30H0Z"/><path class="line" d="{1}"/></svg>)",
      holder_id(group.held_by), path);
}

}  // namespace heapbridge::analyzer
