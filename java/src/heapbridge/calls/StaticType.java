package heapbridge.calls;

/** The type of an ordinary Java expression. Null stands for the type of {@code null}. */
record StaticType(Class<?> type) implements ArgumentType {
  @Override
  public boolean fits(Class<?> parameter, boolean boxing) {
    if (type == null) {
      return !parameter.isPrimitive();
    }
    return Kinds.isSubtype(type, parameter)
        || (boxing && Kinds.isSubtype(parameter.isPrimitive() ? Kinds.unboxed(type) : Kinds.boxed(type), parameter));
  }

  @Override
  public Object key() {
    return type == null ? 0 : Classes.idOf(type);
  }

  @Override
  public String toString() {
    return type == null ? "null" : type.getTypeName();
  }
}
