package heapbridge.calls;

/**
 * A C# delegate as a functional interface, which a generated subclass implements. Two are equal if their
 * delegates are, so that a listener can be removed again.
 */
public abstract class Lambda {
  /** For the generated method. */
  protected final DotNetFunction function;

  /** For the generated method. */
  protected final long handle;

  /** {@code function} is null for a prototype. */
  protected Lambda(DotNetFunction function) {
    this.function = function;
    handle = function == null ? 0 : function.heapbridgeHandle();
  }

  /** Another instance of this class. */
  protected abstract Lambda heapbridgeFor(DotNetFunction function);

  @Override
  public final boolean equals(Object other) {
    return other instanceof Lambda lambda
        && lambda.getClass() == getClass()
        && function.equals(lambda.function);
  }

  @Override
  public final int hashCode() {
    return function.hashCode();
  }

  @Override
  public final String toString() {
    return function.toString();
  }
}
