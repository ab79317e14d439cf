#include "analyzer/findings/stack_reader.h"

#include <algorithm>

#include "analyzer/parse/scanner.h"

namespace heapbridge::analyzer {
namespace {

constexpr std::string_view kPlumbing[] = {"Java.Interop.",
                                          "Android.Runtime.",
                                          "Java.Lang.Object.",
                                          "Java.Lang.Object:",
                                          "Java.Lang.Throwable.",
                                          "System.",
                                          "(wrapper ",
                                          "[[",
                                          "HeapBridge.Interop.",
                                          "HeapBridge.Diagnostics.",
                                          "HeapBridge.Java",
                                          "Microsoft.Android.Runtime."};
constexpr std::string_view kBindings[] = {"Java.",           "Javax.",      "Android.",    "AndroidX.",
                                          "Google.Android.", "Com.Google.", "Kotlin.",     "KotlinX.",
                                          "Org.Json.",       "Org.Xml",     "Org.Apache.", "Org.W3c.",
                                          "Dalvik.",         "Bumptech.",   "Mono."};
constexpr std::string_view kFrameworks[] = {"Microsoft.", "Xamarin.",  "CommunityToolkit.", "Uno.",
                                            "Windows.",   "Avalonia.", "MvvmCross.",        "SkiaSharp."};

template <typename Prefixes>
bool starts_with_any(std::string_view text, const Prefixes& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
}

// A binding of any library is generated into obj/, and has constructors that adopt a handle.
bool is_generated(std::string_view frame) {
  return contains(frame, "/generated/src/") || contains(frame, R"(\generated\src\)") ||
         (contains(frame, "..ctor") && contains(frame, "JniHandleOwnership"));
}

std::string_view constructor_of(std::string_view method) {
  return method.ends_with("..ctor") || method.ends_with(":.ctor") ? method.substr(0, method.size() - 6)
                                                                  : std::string_view();
}

// A frame writes a nested type with a dot, and leaves out a generic type's arguments.
bool is_same_type(std::string_view in_frame, std::string_view type) {
  const auto plain = [](std::string_view name) { return name.substr(0, name.find('[')); };
  const auto dotted = [](char c) { return c == '+' || c == '/' ? '.' : c; };
  return std::ranges::equal(plain(in_frame), plain(type), {}, dotted, dotted);
}

}  // namespace

Frame Frame::parse(std::string_view text) {
  Frame frame;
  const std::size_t name = text.starts_with("(wrapper ") ? std::min(text.find(") "), text.size() - 2) + 2 : 0;
  frame.method = trimmed(text.substr(name, text.find('(', name) - name));
  const std::size_t in = std::min(text.find(") in "), text.find("] in "));
  const std::size_t colon = text.rfind(':');
  if (in == kNowhere || colon == kNowhere || colon < in + 5) return frame;
  Scanner number(text.substr(colon + 1));
  number.skip("line ");
  if (number.decimal(frame.line) && frame.line != 0) frame.file = text.substr(in + 5, colon - in - 5);
  return frame;
}

std::string Frame::text() const {
  std::string text(method);
  if (!file.empty()) text.append(" in ").append(file).append(":line ").append(std::to_string(line));
  return text;
}

std::string Frame::brief() const {
  return Frame{method, file.substr(file.find_last_of("/\\") + 1), line}.text();
}

bool StackReader::is_users(std::string_view frame) const {
  return !starts_with_any(frame, kPlumbing) && !starts_with_any(frame, kBindings) &&
         !starts_with_any(frame, kFrameworks) && !starts_with_any(frame, libraries_) && !is_generated(frame);
}

Frame StackReader::site(StackId stack, std::string_view type) const {
  std::vector<std::string_view> frames;
  for (const TextId frame : names_.stack(stack)) frames.emplace_back(names_.text(frame));

  auto users = std::ranges::find_if(frames, [&](std::string_view frame) { return is_users(frame); });
  if (users != frames.end()) {
    // An object is made by the line that says `new`, not by its own constructor or its base's.
    for (auto frame = users; frame + 1 != frames.end() && is_users(frame[1]); ++frame) {
      const std::string_view constructed = constructor_of(Frame::parse(*frame).method);
      if (constructed.empty()) break;
      if (is_same_type(constructed, type)) users = frame + 1;
    }
    return Frame::parse(*users);
  }
  auto telling = std::ranges::find_if(frames, [&](std::string_view frame) {
    return (starts_with_any(frame, kFrameworks) || starts_with_any(frame, libraries_)) &&
           !starts_with_any(frame, kPlumbing);
  });
  if (telling == frames.end())
    telling = std::ranges::find_if(frames, [](std::string_view frame) {
      return !starts_with_any(frame, kPlumbing) && !contains(frame, "..ctor");
    });
  if (telling != frames.end()) return Frame::parse(*telling);
  return frames.empty() ? Frame{} : Frame::parse(frames.back());
}

std::string_view StackReader::constructed_type(StackId stack) const {
  std::string_view type;
  for (const TextId id : names_.stack(stack)) {
    const std::string& frame = names_.text(id);
    const std::string_view constructed = constructor_of(Frame::parse(frame).method);
    if (constructed.empty() && (!type.empty() || !starts_with_any(frame, kPlumbing))) break;
    if (!constructed.empty()) type = constructed;
  }
  return type;
}

bool StackReader::takes_class_reference(StackId stack) const {
  return std::ranges::any_of(names_.stack(stack), [&](TextId id) {
    const std::string& frame = names_.text(id);
    const std::string_view method = Frame::parse(frame).method;
    // The user may have a FindClassroom.
    return method.ends_with(".cctor") || method.ends_with("get_class_ref") ||
           method.ends_with("JniType..ctor") || (contains(method, "FindClass") && !is_users(frame));
  });
}

bool StackReader::mentions(StackId stack, std::string_view part) const {
  return std::ranges::any_of(names_.stack(stack), [&](TextId frame) {
    return contains(Frame::parse(names_.text(frame)).method, part);
  });
}

}  // namespace heapbridge::analyzer
