// Live references over a whole log, in bounded memory.
#pragma once

#include <cstdint>
#include <vector>

#include "analyzer/parse/entry.h"

namespace heapbridge::analyzer {

class Timeline {
 public:
  // Stands for a stretch of events by its highest point.
  struct Point {
    Position position;
    std::uint64_t event = 0;
    std::int64_t global = 0;
    std::int64_t weak = 0;

    std::int64_t total() const { return global + weak; }
  };

  void add(const Point& point) {
    if (left_in_stretch_-- == 0) {
      begin_stretch(point);
    } else if (point.total() > points_.back().total()) {
      points_.back() = point;
    }
  }

  const std::vector<Point>& points() const { return points_; }

 private:
  static constexpr std::size_t kMaxPoints = 1024;

  void begin_stretch(const Point& point) {
    if (points_.size() == kMaxPoints) {
      for (std::size_t i = 0; i < kMaxPoints / 2; ++i)
        points_[i] = points_[2 * i + (points_[2 * i + 1].total() > points_[2 * i].total() ? 1 : 0)];
      points_.resize(kMaxPoints / 2);
      stretch_ *= 2;
    }
    points_.push_back(point);
    left_in_stretch_ = stretch_ - 1;
  }

  std::vector<Point> points_;
  std::uint64_t stretch_ = 1;
  std::uint64_t left_in_stretch_ = 0;
};

}  // namespace heapbridge::analyzer
