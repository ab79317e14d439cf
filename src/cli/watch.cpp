#include "cli/watch.h"

#include <chrono>

#include "analyzer/parse/inputs.h"
#include "analyzer/views/json.h"
#include "analyzer/views/text.h"
#include "cli/terminal.h"

namespace heapbridge::cli {
namespace {

using namespace analyzer;
using Clock = std::chrono::steady_clock;

class Watcher {
 public:
  explicit Watcher(const Options& options)
      : options_(options),
        interval_(
            std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(options.interval))) {}

  void run() {
    draw_if_screen(Findings(Ledger({}, {}), {}));
    // A pipe cannot be read ahead to learn its order, and a live log is never newest first.
    const RowOrder order =
        analyzer::file_size(options_.files[0]) > 0 ? RowOrder::kDetect : RowOrder::kAsGiven;
    const Inputs inputs = open_inputs(
        options_.files, order, [this](File& file, std::size_t last_read) { before_read(file, last_read); });
    Scope scope;
    scope.pid = options_.pid;
    Ledger& ledger = ledger_.emplace(scope, inputs.names);
    ledger.read(*inputs.entries);

    const Findings findings(ledger, options_.libraries);
    Page page(screen_);
    write_summary(page, findings);
    print(options_.json ? summary_json(findings, Layout::kOneLine)
                        : std::string(is_full_screen() ? kClear
                                      : has_printed_   ? "\n"
                                                       : "") +
                              page.text());
  }

 private:
  static constexpr std::string_view kClear = "\x1b[H\x1b[J";

  bool is_full_screen() const { return screen_.width > 0 && !options_.json; }

  // All that was read has been applied by now. If no more comes in time, what there is must still be shown.
  void before_read(File& file, std::size_t last_read) {
    is_stale_ = is_stale_ || last_read > 0;
    if (!ledger_ || !is_stale_) return;
    const auto patience = std::chrono::ceil<std::chrono::milliseconds>(next_update_ - Clock::now());
    if (patience.count() > 0 && file.wait_for_input(patience)) return;

    const Clock::time_point start = Clock::now();
    update(Findings(*ledger_, options_.libraries));
    is_stale_ = false;
    // Reading must keep up, or logcat drops lines.
    next_update_ = Clock::now() + std::max(interval_, 4 * (Clock::now() - start));
  }

  void update(const Findings& findings) {
    if (draw_if_screen(findings)) return;
    std::string status =
        options_.json ? summary_json(findings, Layout::kOneLine) : status_line(findings) + '\n';
    if (status == last_status_) return;
    print(status);
    last_status_ = std::move(status);
    has_printed_ = true;
    const Diagnosis& first = findings.diagnoses[0];
    if (!options_.json && first.kind != std::exchange(last_kind_, first.kind))
      print(std::string(2, ' ').append(first.title).append("\n"));
  }

  bool draw_if_screen(const Findings& findings) {
    if (!is_full_screen()) return false;
    Page page(open_screen(stdout));
    write_dashboard(page, findings);
    // Each line overwrites the last frame's, so nothing flickers; and none wraps, so nothing scrolls.
    std::string frame = "\x1b[H\x1b[?7l";
    std::string_view text = page.text();
    for (std::size_t rows = screen_height(stdout); rows > 1 && !text.empty(); --rows)
      frame.append("\x1b[2K").append(take_line(text)).append("\n");
    print(frame + "\x1b[J\x1b[?7h");
    return true;
  }

  const Options& options_;
  Clock::duration interval_;
  Screen screen_ = open_screen(stdout);
  std::optional<Ledger> ledger_;
  Clock::time_point next_update_ = Clock::now() + interval_;
  bool is_stale_ = false;
  bool has_printed_ = false;
  std::string last_status_;
  std::string_view last_kind_;
};

}  // namespace

void watch(const Options& options) {
  Watcher(options).run();
}

}  // namespace heapbridge::cli
