package heapbridge.calls;

import java.nio.ByteBuffer;

/** The Java half of C#'s {@code JavaBuffer}. */
public final class Buffers {
  private Buffers() {}

  /** -1 unless {@code object} is a direct {@code ByteBuffer}. */
  public static int capacityOf(Object object) {
    return object instanceof ByteBuffer buffer && buffer.isDirect() ? buffer.capacity() : -1;
  }

  /** A view of the whole buffer that keeps its memory alive. Throws if its {@code Arena} has been closed. */
  public static ByteBuffer open(ByteBuffer buffer) {
    ByteBuffer view = buffer.duplicate().clear();
    if (view.hasRemaining()) {
      view.get(0);
    }
    return view;
  }
}
