package heapbridge.calls;

/**
 * A C# {@code JavaCast}: a value that takes part in overload choice as a {@code type}. It comes in an array of one,
 * so that a value that is itself a stand-in arrives as it is.
 */
public record Cast(Class<?> type, Object[] value) implements StandIn {
  public static boolean isPossible(Class<?> type, Object[] value) {
    return !type.isPrimitive() && ArgumentType.of(value[0]).fits(type, true);
  }

  @Override
  public ArgumentType heapbridgeType() {
    return new StaticType(type);
  }

  @Override
  public Object heapbridgeAs(Class<?> declared) {
    Object resolved = StandIn.resolve(value[0], type);
    if (resolved == null && declared.isPrimitive()) {
      throw new NullPointerException("a null " + type.getName() + " cannot be unboxed");
    }
    return resolved;
  }
}
