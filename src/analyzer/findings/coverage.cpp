#include "analyzer/findings/coverage.h"

#include "analyzer/findings/words.h"

namespace heapbridge::analyzer {
namespace {

// Where lines are being lost, losses that cancel out may hide this near to those that show.
constexpr StepId kDoubtfulSteps = 200;

constexpr const char* kOwnSetting = "HEAPBRIDGE_LOG=gref=refs.txt,gc";
constexpr const char* kLogToFile = "adb shell setprop debug.mono.log gref";
constexpr const char* kLogToLogcat = "adb shell setprop debug.mono.log gref+";
constexpr const char* kFetchFile =
    R"(adb exec-out "run-as YOUR.PACKAGE find files/.__override__ -name grefs.txt -exec cat {} +" > grefs.txt)";

std::vector<Gap> gaps_of(const Process& process) {
  std::vector<Gap> gaps = process.audit(Table::kGlobal).gaps();
  for (const Gap& gap : process.audit(Table::kWeak).gaps()) gaps.push_back(gap);
  std::ranges::stable_sort(gaps, {}, &Gap::first);

  // A doubt counts once it is all that stands between the log and a fault.
  const bool has_suspicion = std::ranges::any_of(
      process.failures(), [](const Failure& each) { return each.earlier_delete.has_value(); });
  std::erase_if(gaps, [&](const Gap& gap) { return !gap.is_certain && !has_suspicion; });
  return gaps;
}

class Inspection {
 public:
  Inspection(const Ledger& ledger, const Process& process, std::vector<Missing>& missing)
      : ledger_(ledger), process_(process), census_(process.census()), missing_(missing) {}

  void run() {
    if (census_.events > 0 && census_.made == 0 && census_.swaps * 2 > census_.events) {
      add(Lack::kOnlySwaps,
          "The log has only the bridge's own handle swaps, and nothing that the app created.",
          "A trimmed app leaves that logging out. Build it with this property:",
          {census_.is_heapbridge ? "-p:HeapBridgeEnableObjectReferenceLogging=true"
                                 : "-p:_AndroidEnableObjectReferenceLogging=true"});
    } else if (census_.events > 0) {
      inspect_events();
      inspect_details();
    }
    const RoundTotals rounds = process_.rounds().totals();
    if (rounds.rounds > 0 && rounds.timed == 0) {
      add_setting(Lack::kNoRoundTimes, "The log has no times for its rounds.",
                  "Logcat has them. Set these, restart the app, and pass its logcat too:",
                  {"adb shell setprop debug.mono.log gref,gc,mono_log_level=debug,mono_log_mask=gc",
                   "adb shell setprop debug.mono.gc 1"});
    }
  }

 private:
  void inspect_events() {
    if (const std::int64_t missed = missed_at_start(process_); missed > 0) {
      add_setting(Lack::kLateStart,
                  compose("The log starts late: it does not show who made the {} that came before it.",
                          counted(static_cast<std::uint64_t>(missed), "live reference")),
                  "Start capturing first, and then restart the app:",
                  {kLogToLogcat, "adb logcat -G 64M", "adb logcat > app.log"});
    }
    const std::vector<Gap> gaps = gaps_of(process_);
    if (gaps.empty() && missed_at_start(process_) <= 0 && census_.doubtful_delete) {
      const auto& [handle, position] = *census_.doubtful_delete;
      add(Lack::kUnmatchedDelete,
          compose(
              "{} is deleted at {}, when it is not live. Either it was deleted long before too, or it was "
              "made by code that does not log.",
              hex(handle), place(ledger_, position)),
          "Its whole history tells which:", {command_line(ledger_, "trace", hex(handle))});
    }
    if (gaps.empty()) return;
    add_setting(Lack::kLostLines,
                compose("The log has lost lines: at least {}, the first before {}. So some references that "
                        "look live may not be.",
                        grouped(lost_lines(process_)), place(ledger_, gaps[0].position)),
                "Logcat drops lines under load. The whole file on the device has them all:",
                {kLogToFile, kFetchFile});
  }

  void inspect_details() {
    if (census_.made > 0 && census_.stacks == 0 && census_.is_heapbridge && census_.named > 0) {
      add(Lack::kNoStacks, "The log has no stacks, so it cannot say which line made a reference.",
          "Only C# supplies them. If the app is trimmed, publish it with:",
          {"-p:HeapBridgeEnableObjectReferenceLogging=true"});
    } else if (census_.made > 0 && census_.stacks == 0) {
      add_setting(Lack::kNoStacks,
                  compose("The log has no stacks{}, so it cannot say which line made a reference.",
                          census_.named == 0 ? " or types" : ""),
                  "Have logcat carry them and restart the app, or fetch the file that already has them:",
                  {kLogToLogcat, kFetchFile});
    } else if (census_.made > 0 && census_.named == 0) {
      add_setting(Lack::kNoTypes,
                  "The log has no lines that name types, so they are guessed from constructors.",
                  "Do not filter the log: those lines have priority D. The file on the device has them too:",
                  {kLogToLogcat, kFetchFile});
    }
    if (census_.made > 0 && !census_.first_collection && census_.collections[0] == 0) {
      add(Lack::kNoRounds, "There is no bridge round in this log, so it cannot show who holds a reference.",
          "Have the app collect before you stop capturing:",
          {census_.is_heapbridge ? "Bridge.Collect();" : "GC.Collect(); GC.WaitForPendingFinalizers();"});
    }
  }

  void add(Lack lack, std::string message, std::string remedy, std::vector<std::string> commands) {
    missing_.push_back({lack, &process_, std::move(message), std::move(remedy), std::move(commands)});
  }

  // For a remedy that is Android's. heapbridge has one setting that supplies everything.
  void add_setting(Lack lack, std::string message, std::string remedy, std::vector<std::string> commands) {
    if (census_.is_heapbridge && !census_.through_logcat) {
      add(lack, std::move(message),
          "Run the program with this setting, and pass the whole file:", {kOwnSetting});
    } else {
      add(lack, std::move(message), std::move(remedy), std::move(commands));
    }
  }

  const Ledger& ledger_;
  const Process& process_;
  const Census& census_;
  std::vector<Missing>& missing_;
};

}  // namespace

std::vector<Missing> find_missing(const Ledger& ledger) {
  std::vector<Missing> missing;
  bool has_events = false;
  bool has_locals = false;
  bool needs_locals = false;
  bool is_heapbridge = false;
  for (const Process& process : ledger.processes()) {
    const Census& census = process.census();
    has_events |= census.events > 0;
    has_locals |= census.created[2] + census.deleted[2] > 0;
    is_heapbridge |= census.is_heapbridge;
    needs_locals |= std::ranges::any_of(
        process.failures(), [](const Failure& failure) { return failure.table == Table::kLocal; });
    Inspection(ledger, process, missing).run();
  }
  if (!has_events) {
    Missing none{Lack::kNoEvents,
                 nullptr,
                 "The log has no global reference events (lines like \"+g+ grefc 12 ...\").",
                 "Turn them on, restart the app, and capture logcat again:",
                 {kLogToLogcat, "adb logcat > app.log"}};
    if (is_heapbridge) {
      none.remedy = "If the program made any peers, run it with this setting:";
      none.commands = {kOwnSetting};
    }
    missing.insert(missing.begin(), std::move(none));
  }
  if (needs_locals && !has_locals) {
    missing.insert(missing.begin(),
                   {Lack::kNoLocals,
                    nullptr,
                    "The log has no local reference events, so it cannot say which line is at fault.",
                    "Turn them on, restart the app, and capture logcat again:",
                    {"adb shell setprop debug.mono.log lref+"}});
  }
  return missing;
}

std::string_view lack_id(Lack lack) {
  constexpr std::string_view kIds[] = {"no_events",      "only_swaps", "late_start", "unmatched_delete",
                                       "lost_lines",     "no_stacks",  "no_types",   "no_rounds",
                                       "no_round_times", "no_locals"};
  return kIds[static_cast<std::size_t>(lack)];
}

std::uint64_t lost_lines(const Process& process) {
  // A gap of no lines is a handle made twice, whose lost delete the counts may have shown as well.
  std::uint64_t by_count = 0;
  std::uint64_t by_handle = 0;
  for (const Gap& gap : gaps_of(process))
    (gap.lines > 0 ? by_count : by_handle) += std::max<std::uint64_t>(gap.lines, 1);
  return std::max(by_count, by_handle);
}

std::int64_t missed_at_start(const Process& process) {
  return process.audit(Table::kGlobal).missed_at_start() + process.audit(Table::kWeak).missed_at_start();
}

std::vector<const Failure*> proven_failures(const Process& process) {
  const std::vector<Gap> gaps = gaps_of(process);
  const bool one_clean_cut = gaps.size() == 1 && gaps[0].first == gaps[0].last && gaps[0].lines > 0;
  const StepId margin = one_clean_cut ? 0 : kDoubtfulSteps;
  std::vector<const Failure*> proven;
  for (const Failure& failure : process.failures()) {
    const auto could_explain = [&](const Gap& gap) {
      return failure.earlier_delete && gap.first <= failure.step + margin + 1 &&
             gap.last + margin > *failure.earlier_delete;
    };
    if (std::ranges::none_of(gaps, could_explain)) proven.push_back(&failure);
  }
  return proven;
}

}  // namespace heapbridge::analyzer
