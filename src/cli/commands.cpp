#include "cli/commands.h"

#include "analyzer/input/printable.h"
#include "analyzer/parse/inputs.h"
#include "analyzer/views/html.h"
#include "analyzer/views/json.h"
#include "analyzer/views/text.h"
#include "cli/progress.h"
#include "cli/terminal.h"
#include "cli/watch.h"

namespace heapbridge::cli {
namespace {

using namespace analyzer;

// In `trace FILE ID`, the last word is the ID unless it is a file.
void settle_id(Options& options) {
  const std::string& last = options.files.back();
  if (options.id.empty() && options.files.size() > 1 && last != "-" && !file_exists(last)) {
    if (!is_id(last))
      throw InputError(printable(last) +
                       " is neither a file nor a handle or hash, such as 0x1cda or 158880748");
    options.id = last;
    options.files.pop_back();
  }
  if (!options.id.empty() && !is_id(options.id))
    throw InputError(printable(options.id) + " is not a handle or hash, such as 0x1cda or 158880748");
  options.id = printable(options.id);
}

Scope scope_of(const Options& options) {
  Scope scope;
  scope.pid = options.pid;
  if (!options.from.empty()) scope.from = Moment::parse(options.from);
  if (!options.to.empty()) scope.to = Moment::parse(options.to);
  if (options.command == Command::kTrace) scope.history = History::kWhole;
  return scope;
}

std::unique_ptr<Ledger> read_logs(const Options& options) {
  const Scope scope = scope_of(options);
  std::uint64_t bytes = 0;
  for (const std::string& path : options.files) bytes += analyzer::file_size(path);
  Progress progress(options.files.size() > 1 ? 2 * bytes : bytes);  // Several files are read twice.
  const Inputs inputs = open_inputs(options.files, RowOrder::kDetect,
                                    [&](File&, std::size_t count) { progress.advance(count); });
  auto ledger = std::make_unique<Ledger>(scope, inputs.names);
  ledger->read(*inputs.entries);
  return ledger;
}

class Answer {
 public:
  Answer(const Options& options, const Findings& findings) : options_(options), findings_(findings) {}

  int give() {
    switch (options_.command) {
      case Command::kLeaks:
        if (options_.folded) return folded();
        return say([&] { return leaks_json(findings_); }, [&] { write_leaks(page_, findings_, detail_); });
      case Command::kRounds:
        return say([&] { return rounds_json(findings_); }, [&] { write_rounds(page_, findings_, detail_); });
      case Command::kCheck: {
        const Check verdict = check(findings_, options_.max_growth);
        say([&] { return check_json(findings_, verdict); }, [&] { write_check(page_, findings_, verdict); });
        return static_cast<int>(verdict.result);
      }
      case Command::kTrace:
        return trace();
      case Command::kReport:
        return report();
      default:
        return say([&] { return summary_json(findings_); }, [&] { write_summary(page_, findings_); });
    }
  }

 private:
  int say(const auto& json, const auto& text) {
    if (!options_.json) text();
    print(options_.json ? json() : page_.text());
    return kExitClean;
  }

  int folded() {
    print(folded_stacks(findings_));
    Page notes(open_screen(stderr));
    write_missing(notes, findings_, [](Lack lack) { return lack <= Lack::kNoStacks; });
    print(notes.text(), stderr);
    return kExitClean;
  }

  int trace() {
    if (options_.id.empty())
      return say([&] { return crash_traces_json(findings_); },
                 [&] { write_crash_traces(page_, findings_, detail_); });
    const Matches matches = find_lives(findings_.ledger, options_.id);
    say([&] { return trace_json(findings_, matches); },
        [&] { write_trace(page_, findings_, options_.id, matches, detail_); });
    return matches.lives.empty() ? kExitCannotTell : kExitClean;
  }

  int report() {
    const std::string html = html_report(findings_);
    if (options_.output == "-") {
      print(html);
      return kExitClean;
    }
    File::create(options_.output).write(html);
    return say([&] { return summary_json(findings_); },
               [&] {
                 page_.prose(findings_.diagnoses[0].title, 0, Ink::kBold);
                 page_.line(std::string("Wrote ").append(printable(options_.output)));
               });
  }

  const Options& options_;
  const Findings& findings_;
  Page page_{open_screen(stdout)};
  Detail detail_{options_.top, options_.stacks};
};

}  // namespace

int run(Options options) {
  if (options.command == Command::kWatch) {
    watch(options);
    return kExitClean;
  }
  if (options.command == Command::kTrace) settle_id(options);
  for (const std::string& path : options.files) {
    if (options.command == Command::kReport && path != "-" && same_file(path, options.output))
      throw InputError(printable(path) + " is the log itself; name another file for the report");
  }
  const std::unique_ptr<Ledger> ledger = read_logs(options);
  const Findings findings(*ledger, options.libraries);
  return Answer(options, findings).give();
}

}  // namespace heapbridge::cli
