#include "analysis.h"

#include <unistd.h>

#include <cstdio>

#include "analyzer/findings/words.h"
#include "analyzer/parse/inputs.h"

namespace heapbridge::analyzer::testing {

Analysis::Analysis(const std::vector<std::string>& logs, const Scope& scope) {
  struct Scratch {
    std::vector<std::string> paths;
    ~Scratch() {
      for (const std::string& path : paths) std::remove(path.c_str());
    }
  } scratch;
  for (const std::string& log : logs) {
    scratch.paths.push_back(compose("analysis-{}-{}.log", getpid(), scratch.paths.size()));
    File::create(scratch.paths.back()).write(log);
  }
  const Inputs inputs = open_inputs(scratch.paths, RowOrder::kDetect);
  ledger_ = std::make_unique<Ledger>(scope, inputs.names);
  ledger_->read(*inputs.entries);
  findings_ = std::make_unique<Findings>(*ledger_, std::vector<std::string>());
}

std::string Analysis::summary() const {
  Page page({});
  write_summary(page, *findings_);
  return page.text();
}

std::vector<Story> Analysis::trace(const std::string& id) const {
  std::vector<Story> stories;
  for (const Life& life : find_lives(*ledger_, id).lives)
    stories.push_back(tell(*ledger_, findings_->stacks, life));
  return stories;
}

const Missing* Analysis::missing(Lack lack) const {
  const auto found = std::ranges::find(findings_->missing, lack, &Missing::lack);
  return found == findings_->missing.end() ? nullptr : &*found;
}

std::string Analysis::digest() const {
  const Totals& totals = findings_->totals;
  std::string text = compose("+g {} -g {} +w {} -w {} live {} {} rounds {} freed {} complete {} faults {}\n",
                             totals.created[0], totals.deleted[0], totals.created[1], totals.deleted[1],
                             totals.live[0], totals.live[1], totals.rounds.rounds, totals.rounds.freed,
                             findings_->is_complete(), findings_->incidents.size());
  for (const Group& group : findings_->leaks.groups)
    text += compose("{} {} ({}) {} {}\n", group.count, group.type, group.java_type, holder_id(group.held_by),
                    group.site.text());
  return text;
}

ScriptedApp leaky_app(Runtime runtime, int pid) {
  ScriptedApp app(runtime, pid);
  for (int i = 0; i < 5; ++i) app.look_up_class();
  std::vector<Peer> listeners;
  for (int turn = 0; turn < 5; ++turn) {
    app.make_many(12, "Shop.Строка`1[[行, Shop]]", "Shop.Feed.Bind", 42);
    for (Peer& peer : app.make_many(4, "Shop.Listener", "Shop.Cart.Open", 17))
      listeners.push_back(std::move(peer));
    for (int i = 0; i < 6; ++i) app.dispose(app.make("Java.Lang.String", "Shop.Feed.Format", 80));
    app.round(listeners, app.make_many(3, "Android.Graphics.Rect", "Shop.Feed.Measure", 61));
    app.wait(1000);
  }
  return app;
}

}  // namespace heapbridge::analyzer::testing
