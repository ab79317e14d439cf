// Prints the logcat of a made-up MAUI app with a leak: the input of the walk-through and of the command's
// tests.
#include <cstdio>

#include "scripted_app.h"

int main() {
  using namespace heapbridge::analyzer::testing;
  ScriptedApp app(Runtime::kCoreClr);
  for (int i = 0; i < 180; ++i) app.look_up_class();
  app.make_many(140, "Android.Graphics.Typeface", "Shop.Fonts.Load", 19);
  std::vector<Peer> listeners;
  for (int page = 0; page < 24; ++page) {
    std::vector<Peer> garbage;
    for (int row = 0; row < 50 + page * 37 % 41; ++row) {
      app.make("Android.Graphics.Drawables.BitmapDrawable", "Shop.Views.ProductCell.OnBindingContextChanged",
               58);
      if (row % 6 == 0)
        listeners.push_back(
            app.make("Shop.Views.ScrollListener", "Shop.Views.FeedHandler.ConnectHandler", 31));
      for (Peer& peer : app.make_many(4, "Android.Views.MotionEvent", "Shop.Views.Feed.OnTouch", 102))
        garbage.push_back(std::move(peer));
      app.wait(110);
    }
    app.round(listeners, garbage, 14 + page + page * 7 % 5);
  }
  return std::fputs(app.logcat().c_str(), stdout) < 0 ? 1 : 0;
}
