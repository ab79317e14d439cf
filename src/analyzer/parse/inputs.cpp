#include "analyzer/parse/inputs.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "analyzer/parse/merged_logs.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::size_t kMaxInputs = 64;
constexpr std::size_t kMaxSample = 1 << 14;

// Enough of a run to know it again in another log.
struct Sketch {
  RunId run = 0;
  std::uint32_t pid = 0;
  bool wrapped = false;
  bool has_spew = false;
  bool has_frames = false;
  std::uint64_t events = 0;
  std::int64_t live_before = 0;
  std::int64_t live_after = 0;
  // The fingerprints up to `ceiling`. Two logs pick the same events this way, wherever each starts.
  boost::unordered_flat_set<std::uint64_t> sample;
  std::uint64_t ceiling = ~std::uint64_t{0};

  void add(const Entry& entry) {
    const Record& record = entry.record;
    run = entry.run;
    pid = entry.pid;
    has_spew |= record.is_spew();
    has_frames |= record.kind == Kind::kFrames && !entry.foreign;
    if (!record.is_event()) return;
    wrapped |= entry.wrapped;
    if (record.table != Table::kLocal) {
      live_after = std::int64_t{record.count} + record.other_count;
      if (events++ == 0) live_before = live_after + (record.kind == Kind::kCreate ? -1 : 1);
    }
    if (const std::uint64_t key = fingerprint(record); key <= ceiling) sample.insert(key);
    if (sample.size() > kMaxSample) {
      ceiling /= 2;
      boost::unordered::erase_if(sample, [&](std::uint64_t key) { return key > ceiling; });
    }
  }
};

struct Log {
  File file;
  std::uint16_t input;
  std::vector<Sketch> runs;

  // The log that has more to say goes on the left.
  int richness() const {
    const auto any = [&](auto predicate) { return std::ranges::any_of(runs, predicate) ? 1 : 0; };
    return 4 * any([](const Sketch& run) { return run.events > 0; }) + 2 * any(&Sketch::has_frames) + 1 -
           any(&Sketch::wrapped);
  }
};

// How well two runs match; 0 if they are not the same. A program starts the same way each time, so a few
// common events prove little, and the best match must be chosen.
double likeness(const Sketch& left, const Sketch& right) {
  const bool restarts =
      left.events > 0 && right.events > 0 && left.live_before == 0 && right.live_before == 0;
  if (left.pid != 0 && right.pid != 0 && left.pid != right.pid) return 0;
  if (left.pid != 0 && right.pid != 0 && !restarts) return 2;
  if (!left.wrapped && !right.wrapped) {  // Two files are two runs, unless one was split.
    return right.events > 0 && right.live_before > 0 && right.live_before == left.live_after ? 1 : 0;
  }
  const std::uint64_t ceiling = std::min(left.ceiling, right.ceiling);
  const auto size = [&](const Sketch& run) {
    return std::ranges::count_if(run.sample, [&](std::uint64_t key) { return key <= ceiling; });
  };
  const auto common =
      std::ranges::count_if(right.sample, [&](std::uint64_t key) { return left.sample.contains(key); });
  // A logcat that began late may overlap only the end of a file that was pulled early.
  if (common == 0 || (restarts && common * 2 < std::min(size(left), size(right)))) return 0;
  return static_cast<double>(common) / static_cast<double>(size(left) + size(right) - common);
}

File rereadable(File file) {
  if (file.size()) return file;
  File copy = File::temporary(file.name());
  std::vector<char> block(std::size_t{256} << 10);
  while (const std::size_t count = file.read_some(block)) copy.write({block.data(), count});
  copy.seek(0);
  return copy;
}

Log skim(File file, std::uint16_t input, const ReadHook& hook) {
  Log log{rereadable(std::move(file)), input, {}};
  std::map<RunId, Sketch> runs;
  LogReader reader(log.file, input, RowOrder::kDetect, hook);
  for (Entry entry; reader.next(entry);) runs[entry.run].add(entry);
  for (auto& [id, sketch] : runs) log.runs.push_back(std::move(sketch));
  log.file.seek(0);
  return log;
}

// Pairs the runs, best match first, and adds the unpaired ones to `known`.
std::vector<SharedRun> pair_runs(std::vector<Sketch>& known, std::vector<Sketch> added) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> matches;
  for (std::size_t right = 0; right < added.size(); ++right) {
    for (std::size_t left = 0; left < known.size(); ++left) {
      if (const double score = likeness(known[left], added[right]); score > 0)
        matches.emplace_back(score, right, left);
    }
  }
  std::ranges::sort(matches, std::greater());  // Of equals, the later run: its file replaced the earlier's.

  std::vector<SharedRun> shared;
  for (const auto& [score, right, left] : matches) {
    Sketch& kept = known[left];
    const Sketch& other = added[right];
    if (std::ranges::any_of(
            shared, [&](const SharedRun& run) { return run.left == kept.run || run.right == other.run; }))
      continue;
    kept.pid = std::max(kept.pid, other.pid);
    kept.live_after = other.live_after;
    shared.push_back({kept.run, other.run, kept.pid, kept.has_spew});
  }
  for (Sketch& run : added) {
    if (std::ranges::find(shared, run.run, &SharedRun::right) == shared.end())
      known.push_back(std::move(run));
  }
  return shared;
}

}  // namespace

Inputs open_inputs(std::span<const std::string> paths, RowOrder order, const ReadHook& hook) {
  if (paths.size() > kMaxInputs) throw InputError("at most 64 files can be read together");
  Inputs inputs;
  std::vector<File> files;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (std::ranges::any_of(paths.first(i),
                            [&](const std::string& path) { return same_file(path, paths[i]); }))
      continue;
    inputs.names.push_back(files.emplace_back(File::open(paths[i])).name());
  }
  if (files.size() == 1) {
    inputs.entries = std::make_unique<LogReader>(std::move(files[0]), 0, order, hook);
    return inputs;
  }

  std::vector<Log> logs;
  logs.reserve(files.size());
  for (File& file : files)
    logs.push_back(skim(std::move(file), static_cast<std::uint16_t>(logs.size()), hook));
  std::ranges::stable_sort(logs, std::greater(), &Log::richness);
  std::vector<Sketch> known;
  for (Log& log : logs) {
    std::vector<SharedRun> shared = pair_runs(known, std::move(log.runs));
    std::unique_ptr<EntryStream> reader =
        std::make_unique<LogReader>(log.file, log.input, RowOrder::kDetect, hook);
    inputs.entries = inputs.entries ? std::make_unique<MergedLogs>(std::move(inputs.entries),
                                                                   std::move(reader), std::move(shared))
                                    : std::move(reader);
  }
  return inputs;
}

}  // namespace heapbridge::analyzer
