package heapbridge.calls;

/** All that choosing an overload needs to know of an argument. {@code toString} names it in messages. */
public interface ArgumentType {
  /** Whether the argument can be passed as a {@code parameter}, with or without boxing and unboxing. */
  boolean fits(Class<?> parameter, boolean boxing);

  /** Whether {@code first} suits it better than {@code second}, when neither is a subtype of the other. */
  default boolean prefers(Class<?> first, Class<?> second) {
    return false;
  }

  /** Equal for types that always choose alike. It is kept for ever, so it must not refer to a class. */
  default Object key() {
    return this;
  }

  /** The type of a reference, which may be null or a {@link StandIn}. */
  static ArgumentType of(Object value) {
    return value instanceof StandIn standIn
        ? standIn.heapbridgeType()
        : new StaticType(value == null ? null : value.getClass());
  }
}
