package demo;

import java.util.ArrayList;
import java.util.List;

/** An event source like any UI library's. It knows nothing of .NET or of the bridge. */
public final class Button {
  private final int id;
  private final byte[] pixels;
  private final List<ClickListener> listeners = new ArrayList<>(1);
  private int clicks;

  public Button(int id, int pixelBytes) {
    this.id = id;
    this.pixels = new byte[pixelBytes];
  }

  public int id() {
    return id;
  }

  public void addListener(ClickListener listener) {
    listeners.add(listener);
  }

  public void click() {
    clicks++;
    for (ClickListener listener : listeners) {
      listener.onClick(id, clicks);
    }
  }
}
