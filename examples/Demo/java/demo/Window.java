package demo;

import java.util.ArrayDeque;
import java.util.Queue;

/** Holds the latest buttons. Nothing else, in either heap, need hold them or their listeners. */
public final class Window {
  private static final int TILE_BYTES = 1024;

  private final Queue<Button> buttons = new ArrayDeque<>();
  private final int capacity;
  private byte[] lastTile; // A field, so that the compiler cannot remove the allocation.

  public Window(int capacity) {
    this.capacity = capacity;
  }

  /** Adds a button, in place of the oldest if the window is full. */
  public void show(Button button) {
    if (buttons.size() == capacity) {
      buttons.remove();
    }
    buttons.add(button);
  }

  /** Returns how many buttons it clicked. */
  public int clickAll() {
    buttons.forEach(Button::click);
    return buttons.size();
  }

  /** Makes short-lived garbage, as drawing does. */
  public void paint(int bytes) {
    for (int painted = 0; painted < bytes; painted += TILE_BYTES) {
      lastTile = new byte[TILE_BYTES];
    }
  }
}
