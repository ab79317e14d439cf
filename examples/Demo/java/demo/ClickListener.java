package demo;

public interface ClickListener {
  /** The button with this id has now been clicked {@code clicks} times. */
  void onClick(int id, int clicks);
}
