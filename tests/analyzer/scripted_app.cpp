#include "scripted_app.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>

namespace heapbridge::analyzer::testing {
namespace {

const std::string kTag = "monodroid-gref";

std::string users_frame(const std::string& method, int line) {
  return method + "() in /src/Shop/App.cs:line " + std::to_string(line);
}

}  // namespace

std::string hex_text(std::uint64_t number) {
  std::array<char, 18> text{'0', 'x'};
  return {text.data(), std::to_chars(&text[2], text.data() + text.size(), number, 16).ptr};
}

std::string LogLine::time() const {
  const auto seconds = static_cast<int>(milliseconds / 1000 + 36'000);
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "06-%02d %02d:%02d:%02d.%03d", 3 + seconds / 86'400,
                seconds / 3600 % 24, seconds / 60 % 60, seconds % 60, static_cast<int>(milliseconds % 1000));
  return text.data();
}

std::string LogLine::threadtime() const {
  std::array<char, 96> text{};
  std::snprintf(text.data(), text.size(), " %5d %5d %c %-8s: ", pid, tid, priority, tag.c_str());
  return time() + text.data() + message + '\n';
}

void ScriptedApp::say(const std::string& tag, const std::string& message, char priority) {
  lines.push_back({tag, priority, pid_, pid_, now_, message});
}

std::uint64_t ScriptedApp::new_handle(bool weak) {
  std::vector<std::uint64_t>& free = free_[weak ? 1 : 0];
  if (free.empty()) return ++handles_ * 16 + (weak ? 3 : 2);
  const std::uint64_t handle = free.back();
  free.pop_back();
  return handle;
}

void ScriptedApp::event(const char* what, const std::string& handles, bool by_bridge) {
  (what[1] == 'g' ? globals_ : weaks_) += what[0] == '+' ? 1 : -1;
  say(kTag, std::string(what) + " grefc " + std::to_string(globals_) + " gwrefc " + std::to_string(weaks_) +
                handles +
                (by_bridge ? " from thread 'finalizer'(" + std::to_string(pid_) + ")"
                           : " from thread '(null)'(1)"));
  if (!by_bridge) return;
  const std::string step =
      what[0] == (what[1] == 'w' ? '+' : '-') ? "take_weak_global_ref" : "take_global_ref";
  frames({runtime_ == Runtime::kMono ? "[[gc:" + step + "_jni]]" : "[[clr-gc:" + step + "]]"});
}

std::uint64_t ScriptedApp::new_global(const std::string& source) {
  ++now_;
  const std::uint64_t handle = new_handle(false);
  event("+g+", " obj-handle " + source + " -> new-handle " + hex_text(handle) + "/G", false);
  frames({"Android.Runtime.AndroidObjectReferenceManager.CreateGlobalReference(JniObjectReference value)",
          "Java.Interop.JniObjectReference.NewGlobalRef()"});
  return handle;
}

void ScriptedApp::frames(std::initializer_list<std::string> all) {
  for (const std::string& frame : all) say(kTag, "   at " + frame, 'D');
}

void ScriptedApp::name(const Peer& peer) {
  std::string java = peer.type;
  std::ranges::replace(java, '.', '/');
  say(kTag,
      runtime_ == Runtime::kMono ? "handle " + hex_text(peer.handle) + "; key_handle " + hex_text(peer.hash) +
                                       ": Java Type: `" + java + "`; MCW type: `" + peer.type + "`"
                                 : "Created PeerReference=" + hex_text(peer.handle) + "/G IdentityHashCode=" +
                                       hex_text(peer.hash) + " Instance=" + hex_text(peer.instance) +
                                       " Instance.Type=" + peer.type + ", Java.Type=" + java,
      'D');
}

Peer ScriptedApp::make(const std::string& type, const std::string& method, int line, std::uint32_t hash) {
  ++objects_;
  Peer peer{new_global("0x71/L"), hash != 0 ? hash : objects_ * 2654435761U % 0xfffffff, objects_ * 40503U,
            type};
  frames({"Java.Lang.Object.SetHandle(IntPtr value, JniHandleOwnership transfer)", type + "..ctor()",
          users_frame(method, line),
          "Microsoft.Maui.Controls.BindableObject.SetValueCore(BindableProperty property, Object value)",
          "Android.Runtime.JNINativeWrapper.Wrap_JniMarshal_PPL_V(IntPtr jnienv, IntPtr klazz)"});
  name(peer);
  return peer;
}

std::vector<Peer> ScriptedApp::make_many(int count, const std::string& type, const std::string& method,
                                         int line) {
  std::vector<Peer> peers;
  peers.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) peers.push_back(make(type, method, line));
  return peers;
}

void ScriptedApp::construct_again(Peer& peer) {
  peer.handle = new_global("0x75/L");
  frames({"Java.Interop.JniRuntime.JniValueManager.ConstructPeer(IJavaPeerable peer)",
          "Java.Interop.TypeManager.Activate(IntPtr jobject)"});
  name(peer);
}

std::uint64_t ScriptedApp::copy(std::uint64_t handle, int line) {
  const std::uint64_t copied = new_global(hex_text(handle) + "/G");
  frames({users_frame("Shop.Native.Keep", line)});
  return copied;
}

void ScriptedApp::look_up_class() {
  new_global("0x71/L");
  frames({"Android.Runtime.JNIEnv.FindClass(String classname)", users_frame("Shop.App.Start", 5)});
}

void ScriptedApp::dispose(const Peer& peer, int line) {
  say(kTag,
      runtime_ == Runtime::kMono
          ? "Disposing handle " + hex_text(peer.handle)
          : "Disposing PeerReference=" + hex_text(peer.handle) +
                "/G IdentityHashCode=" + hex_text(peer.hash) + " Instance=" + hex_text(peer.instance) +
                " Instance.Type=" + peer.type + " Java.Type=any/Type",
      'D');
  delete_global(peer.handle, line);
}

void ScriptedApp::delete_global(std::uint64_t handle, int line) {
  event("-g-", " handle " + hex_text(handle) + "/G", false);
  frames({"Java.Interop.JniObjectReference.Dispose(JniObjectReference& reference)",
          users_frame("Shop.App.Close", line)});
  if (free_[0].empty() || free_[0].back() != handle) free_[0].push_back(handle);
}

void ScriptedApp::round(std::span<Peer> survivors, std::span<const Peer> dead, int milliseconds) {
  std::vector<std::uint64_t> weak;
  for (const std::span<const Peer> peers : {std::span<const Peer>(survivors), dead}) {
    for (const Peer& peer : peers) {
      weak.push_back(new_handle(true));
      event("+w+",
            " obj-handle " + hex_text(peer.handle) + "/G -> new-handle " + hex_text(weak.back()) + "/W",
            true);
      event("-g-", " handle " + hex_text(peer.handle) + "/G", true);
      free_[0].push_back(peer.handle);
    }
  }
  now_ += milliseconds;
  for (std::size_t i = 0; i < weak.size(); ++i) {
    if (i < survivors.size()) {
      survivors[i].handle = new_handle(false);
      event("+g+",
            " obj-handle " + hex_text(weak[i]) + "/W -> new-handle " + hex_text(survivors[i].handle) + "/G",
            true);
    }
    event("-w-", " handle " + hex_text(weak[i]) + "/W", true);
    free_[1].push_back(weak[i]);
  }
  for (const Peer& peer : dead) {
    const std::string identity = "PeerReference=0x0/G IdentityHashCode=" + hex_text(peer.hash) +
                                 " Instance=" + hex_text(peer.instance);
    say(kTag,
        runtime_ == Runtime::kMono ? "Finalizing Instance.Type=" + peer.type + ' ' + identity
                                   : "Finalizing " + identity + " Instance.Type=" + peer.type,
        'D');
  }
}

std::string ScriptedApp::text(const std::function<std::string(const LogLine&)>& wrap) const {
  std::string all;
  for (const LogLine& line : lines) all += wrap(line);
  return all;
}

std::string ScriptedApp::file() const {
  return text([](const LogLine& line) { return line.is_in_file() ? line.message + '\n' : ""; });
}

std::string ScriptedApp::logcat() const {
  return text(&LogLine::threadtime);
}

std::string ScriptedApp::events_logcat() const {
  return text(
      [](const LogLine& line) { return line.is_event() || !line.is_in_file() ? line.threadtime() : ""; });
}

}  // namespace heapbridge::analyzer::testing
