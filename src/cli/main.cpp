#include <boost/nowide/args.hpp>
#include <cstdio>
#include <exception>

#include "cli/commands.h"
#include "cli/options.h"

int main(int argc, char** argv) {
  namespace cli = heapbridge::cli;
  try {
    const boost::nowide::args utf8_arguments(argc, argv);
    const auto parsed = cli::parse_options({argv + 1, argv + argc});
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    return cli::run(std::get<cli::Options>(parsed));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "heapbridge: %s\n", error.what());
    return cli::kExitCannotTell;
  }
}
