// Runs the analyzer on logs that a test wrote.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analyzer/views/text.h"
#include "scripted_app.h"

namespace heapbridge::analyzer::testing {

class Analysis {
 public:
  explicit Analysis(const std::vector<std::string>& logs, const Scope& scope = {});
  explicit Analysis(const std::string& log, const Scope& scope = {}) : Analysis(std::vector{log}, scope) {}

  const Findings* operator->() const { return findings_.get(); }
  const Findings& operator*() const { return *findings_; }

  std::string summary() const;
  std::vector<Story> trace(const std::string& id) const;
  Check::Result verdict(std::optional<std::uint64_t> max_growth = {}) const {
    return check(*findings_, max_growth).result;
  }
  const Missing* missing(Lack lack) const;
  // What must be the same however a log was saved.
  std::string digest() const;

 private:
  std::unique_ptr<Ledger> ledger_;
  std::unique_ptr<Findings> findings_;
};

// Leaks rows from .NET and listeners to Java, amid churn, over five rounds.
ScriptedApp leaky_app(Runtime runtime = Runtime::kMono, int pid = 4252);

}  // namespace heapbridge::analyzer::testing

#define EXPECT_SAYS(text, part) EXPECT_TRUE(contains(text, part)) << (text)
