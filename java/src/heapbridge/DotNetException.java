package heapbridge;

/** A .NET exception on its way through Java. If it gets back to .NET, the original is thrown there. */
public final class DotNetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A holder, so that the .NET exception lives exactly as long as this one. Read by native code. */
  private final transient Object carrier;

  /** Called from .NET. */
  public DotNetException(String message, Object carrier) {
    super(message);
    this.carrier = carrier;
  }
}
