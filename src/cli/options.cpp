#include "cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <limits>

namespace heapbridge::cli {
namespace {

constexpr const char* kFooter =
    R"(With no command, heapbridge runs summary. To capture a log from an Android app:
  adb shell setprop debug.mono.log gref+,gc
  adb logcat -G 64M
  adb logcat > app.log          (then restart the app, and reproduce the problem)
  heapbridge app.log)";

CLI::Range whole_number(std::int64_t least) {
  return {least, std::int64_t{std::numeric_limits<std::int32_t>::max()}, ""};
}

CLI::App* add_command(CLI::App& app, Options& options, Command command, const char* name, const char* help) {
  CLI::App* added = app.add_subcommand(name, help);
  added->footer("");
  added->callback([&options, command] { options.command = command; });
  added->add_option("FILE", options.files, "Logs, plain or gzipped; - reads standard input")
      ->required()
      ->type_name("");
  added->add_option("-p,--pid", options.pid, "Read only this process")
      ->type_name("PID")
      ->check(whole_number(1));
  added->add_flag("--json", options.json, "Print JSON");
  added->add_option("--library", options.libraries, "Look past this namespace for your own line; repeatable")
      ->type_name("NAMESPACE")
      ->allow_extra_args(false);
  return added;
}

void add_moments(CLI::App* command, Options& options) {
  command->add_option("--from", options.from, "Count growth from here: 12:30:05, +90s, line:1200 or round:3")
      ->type_name("MOMENT");
  command->add_option("--to", options.to, "Stop here")->type_name("MOMENT");
}

void add_top(CLI::App* command, Options& options) {
  command->add_option("-n,--top", options.top, "Rows to print (10); 0 prints all, as --json does")
      ->type_name("N")
      ->check(whole_number(0));
}

void add_commands(CLI::App& app, Options& options) {
  add_command(app, options, Command::kSummary, "summary",
              "What happened, the likeliest cause, what to run next");

  CLI::App* leaks = add_command(app, options, Command::kLeaks, "leaks", "What is growing, and who holds it");
  add_moments(leaks, options);
  add_top(leaks, options);
  leaks->add_flag("--stacks", options.stacks, "Print each group's whole stack");
  leaks->add_flag("--folded", options.folded, "Print folded stacks, for a flame graph")->excludes("--json");

  CLI::App* trace = add_command(app, options, Command::kTrace, "trace", "One object's life: trace FILE [ID]");
  trace
      ->add_option("--id", options.id, "A handle or identity hash, hex or decimal; may also follow the files")
      ->type_name("ID");
  trace->add_flag("--stacks", options.stacks, "Print whole stacks, and every round");
  trace->footer("With no ID, it traces the objects that the crashes in the log name.");

  add_top(add_command(app, options, Command::kRounds, "rounds",
                      "How often the bridge ran, how long, to what end"),
          options);

  CLI::App* check =
      add_command(app, options, Command::kCheck, "check", "For CI: exit 0 clean, 1 fault, 2 cannot tell");
  check->add_option("--max-growth", options.max_growth, "Fail if live references grow by more than this")
      ->type_name("N")
      ->check(whole_number(0));
  add_moments(check, options);

  CLI::App* report =
      add_command(app, options, Command::kReport, "report", "Write one self-contained HTML page");
  report->add_option("-o,--output", options.output, "The page to write; - is standard output")
      ->type_name("FILE.html")
      ->required();
  add_moments(report, options);

  CLI::App* watch =
      add_command(app, options, Command::kWatch, "watch", "A live view: adb logcat | heapbridge watch -");
  watch->add_option("--interval", options.interval, "Seconds between updates (1)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, 3600.0, ""));
}

// Moves the command to the front, so that options may come before it, and supplies the default.
void put_command_first(const CLI::App& app, std::vector<std::string>& arguments) {
  const auto command = std::ranges::find_if(arguments, [&](const std::string& word) {
    return !app.get_subcommands([&](const CLI::App* each) { return each->get_name() == word; }).empty();
  });
  if (command != arguments.end()) {
    std::rotate(arguments.begin(), command, command + 1);
  } else if (arguments[0] == "help") {
    arguments[0] = "--help";
  } else if (arguments[0] != "-h" && arguments[0] != "--help" && arguments[0] != "--version") {
    arguments.insert(arguments.begin(), "summary");
  }
  if (arguments.size() == 2 && arguments[1] == "help") arguments[1] = "--help";
}

}  // namespace

std::variant<Options, int> parse_options(std::vector<std::string> arguments) {
  Options options;
  CLI::App app("Explains a JNI reference log from .NET for Android, Xamarin or heapbridge.", "heapbridge");
  app.set_version_flag("--version", "heapbridge " HEAPBRIDGE_VERSION);
  app.allow_windows_style_options(false);
  app.require_subcommand(1);
  add_commands(app, options);
  app.footer(kFooter);
  if (arguments.empty()) {
    std::cerr << app.help();
    return kExitCannotTell;
  }
  put_command_first(app, arguments);
  try {
    std::ranges::reverse(arguments);  // As CLI11 takes them.
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kExitClean : kExitCannotTell;
  }
  return options;
}

}  // namespace heapbridge::cli
