package heapbridge;

import java.util.ArrayList;
import java.util.List;

/** A .NET exception on its way through Java. If it gets back to .NET, the original is thrown there. */
public final class DotNetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A holder, so that the .NET exception lives exactly as long as this one. Read by native code. */
  private final transient Object carrier;

  /** Called from .NET. {@code frames} has the class, method, file and line of each .NET frame. */
  public DotNetException(String message, Throwable cause, String[] frames, Object carrier) {
    super(message, cause);
    this.carrier = carrier;

    List<StackTraceElement> trace = new ArrayList<>();
    for (int i = 0; i < frames.length; i += 4) {
      int line = Integer.parseInt(frames[i + 3]);
      trace.add(new StackTraceElement(frames[i], frames[i + 1], frames[i + 2], line == 0 ? -1 : line));
    }
    trace.addAll(List.of(getStackTrace()));
    setStackTrace(trace.toArray(new StackTraceElement[0]));
  }
}
