#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "refs/log.h"

namespace heapbridge::test {

using Lines = std::vector<std::string>;

// Gives each test a folder, and a console that keeps what it is given.
class LogTest : public testing::Test {
 protected:
  LogTest() { std::filesystem::create_directories(folder); }
  ~LogTest() override {
    refs::configure_log({});
    std::filesystem::remove_all(folder);
  }

  void start(std::string_view items) {
    console.clear();
    const auto write = [](void* context, int priority, const char* tag, const char* line) {
      static_cast<Lines*>(context)->push_back(std::string(1, "...DIW"[priority]) + " " + tag + ": " + line);
    };
    refs::configure_log(refs::parse_log_options(items, folder.string()),
                        {.write = write, .context = &console});
  }

  // With no console, so that events go only to the file.
  void start_file() const { refs::configure_log(refs::parse_log_options("gref", folder.string())); }

  // Less its header and blank lines.
  [[nodiscard]] Lines read(const std::string& name = "grefs.txt") const {
    Lines lines;
    std::ifstream file(folder / name);
    for (std::string line; std::getline(file, line);) {
      if (!line.empty() && !line.starts_with("heapbridge reference log, format 1, pid "))
        lines.push_back(line);
    }
    return lines;
  }

  std::filesystem::path folder = testing::TempDir() + "heapbridge-log-" + std::to_string(getpid());
  Lines console;
};

}  // namespace heapbridge::test
