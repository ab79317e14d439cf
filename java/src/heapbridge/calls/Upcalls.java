package heapbridge.calls;

/**
 * How a holder's methods reach .NET. Two fixed signatures serve every method, so most calls allocate nothing.
 *
 * <p>{@code kinds} holds four bits for the result's kind, and then four for each parameter's. Parameter n is
 * passed in {@code pn} if it is primitive (a float or a double as its raw bits), and else in {@code rn}. A
 * method with more than four parameters boxes them into an array in {@code r0}, whose kind is {@code ANY}.
 */
public final class Upcalls {
  static final int DIRECT_PARAMETERS = 4;
  static final int BITS_PER_KIND = 4;

  private Upcalls() {}

  /** For a method that returns a primitive or nothing. */
  public static native long callForPrimitive(
      Object holder, long handle, int callback, int kinds,
      long p0, Object r0, long p1, Object r1, long p2, Object r2, long p3, Object r3);

  /** For a method that returns a reference. */
  public static native Object callForObject(
      Object holder, long handle, int callback, int kinds,
      long p0, Object r0, long p1, Object r1, long p2, Object r2, long p3, Object r3);
}
