// Writes the log of an app that does what a test or a benchmark tells it to.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace heapbridge::analyzer::testing {

struct LogLine {
  std::string tag;
  char priority;
  int pid;
  int tid;
  std::int64_t milliseconds;  // After 10:00.
  std::string message;

  bool is_event() const { return message.starts_with('+') || message.starts_with('-'); }
  bool is_in_file() const { return tag == "monodroid-gref"; }
  std::string time() const;  // 06-03 10:00:00.123
  std::string threadtime() const;
};

struct Peer {
  std::uint64_t handle;
  std::uint32_t hash;
  std::uint32_t instance;
  std::string type;
};

enum class Runtime { kMono, kCoreClr };

class ScriptedApp {
 public:
  explicit ScriptedApp(Runtime runtime = Runtime::kMono, int pid = 4252) : runtime_(runtime), pid_(pid) {}

  // `method` is the user's, and is at `line` of App.cs.
  Peer make(const std::string& type, const std::string& method, int line, std::uint32_t hash = 0);
  std::vector<Peer> make_many(int count, const std::string& type, const std::string& method, int line);
  void construct_again(Peer& peer);
  std::uint64_t copy(std::uint64_t handle, int line);
  void look_up_class();
  void dispose(const Peer& peer, int line = 900);
  void delete_global(std::uint64_t handle, int line = 901);
  void round(std::span<Peer> survivors, std::span<const Peer> dead, int milliseconds = 5);
  void say(const std::string& tag, const std::string& message, char priority = 'I');
  void wait(int milliseconds) { now_ += milliseconds; }

  int live() const { return globals_; }
  // Each line through `wrap`, which returns nothing for one that is to be left out.
  std::string text(const std::function<std::string(const LogLine&)>& wrap) const;
  std::string file() const;           // grefs.txt
  std::string logcat() const;         // With gref+.
  std::string events_logcat() const;  // With gref.

  std::vector<LogLine> lines;

 private:
  std::uint64_t new_handle(bool weak);
  void event(const char* what, const std::string& handles, bool by_bridge);
  std::uint64_t new_global(const std::string& source);
  void frames(std::initializer_list<std::string> all);
  void name(const Peer& peer);

  Runtime runtime_;
  int pid_;
  std::int64_t now_ = 0;
  int globals_ = 0;
  int weaks_ = 0;
  std::uint32_t objects_ = 0;
  std::uint64_t handles_ = 0x100;
  std::vector<std::uint64_t> free_[2];  // As in ART, a handle soon comes round again.
};

std::string hex_text(std::uint64_t number);

}  // namespace heapbridge::analyzer::testing
