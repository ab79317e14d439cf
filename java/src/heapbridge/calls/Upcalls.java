package heapbridge.calls;

/**
 * How a holder's methods reach .NET. A few fixed signatures serve every method, so most allocate nothing.
 *
 * <p>{@code kinds} holds four bits for the result's kind, and then four for each parameter's. Parameter n is
 * passed in {@code pn} if it is primitive (a float or a double as its raw bits), and else in {@code rn}. A
 * method with more than four parameters boxes them into an array in {@code r0}, whose kind is {@code ANY}.
 */
public final class Upcalls {
  static final int NARROW_PARAMETERS = 2;
  static final int DIRECT_PARAMETERS = 4;
  static final int BITS_PER_KIND = 4;

  private Upcalls() {}

  /** The number by which C# knows a call to its method {@code index}. Keep in step with HolderClass.cs. */
  static int callback(int index, Class<?> result) {
    return 2 * index + (result == void.class ? 1 : 0);
  }

  /** Calls a C# method with any number of arguments, and drops its result. */
  static void call(DotNetHolder holder, int index, Object[] arguments) {
    int kinds = Kinds.VOID | Kinds.ANY << BITS_PER_KIND;
    callForPrimitive(
        holder, holder.heapbridgeHandle(), callback(index, void.class), kinds,
        0, arguments, 0, null, 0, null, 0, null);
  }

  /** {@code clone()} copies a holder's fields, but the copy has no .NET half, and so gets no handle. */
  public static long handleUnlessCopied(Object holder, Object original, long handle) {
    return holder == original ? handle : 0;
  }

  /** What C# answered, for a method that is declared to return a {@code type}. */
  public static Object result(Object answer, Class<?> type) {
    return answer instanceof StandIn ? StandIn.resolve(answer, type) : answer;
  }

  /** For a method with few parameters, which returns a primitive or nothing. */
  public static native long callForPrimitive(
      Object holder, long handle, int callback, int kinds, long p0, Object r0, long p1, Object r1);

  /** For a method with few parameters, which returns a reference. */
  public static native Object callForObject(
      Object holder, long handle, int callback, int kinds, long p0, Object r0, long p1, Object r1);

  /** For a method that returns a primitive or nothing. */
  public static native long callForPrimitive(
      Object holder, long handle, int callback, int kinds,
      long p0, Object r0, long p1, Object r1, long p2, Object r2, long p3, Object r3);

  /** For a method that returns a reference. */
  public static native Object callForObject(
      Object holder, long handle, int callback, int kinds,
      long p0, Object r0, long p1, Object r1, long p2, Object r2, long p3, Object r3);
}
