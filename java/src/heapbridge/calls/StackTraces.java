package heapbridge.calls;

import java.io.PrintWriter;
import java.io.StringWriter;

/** Gives a C# {@code JavaException} its Java stack trace. */
public final class StackTraces {
  private StackTraces() {}

  /** What {@link Throwable#printStackTrace()} would print. */
  public static String of(Throwable throwable) {
    StringWriter text = new StringWriter();
    throwable.printStackTrace(new PrintWriter(text));
    return text.toString().stripTrailing();
  }
}
