package heapbridge.calls;

/**
 * The type of a C# parameter or result.
 *
 * @param name As {@code Signatures.cs} spells it: the Java type that it converts to, {@code void}, {@code
 *     reference} for a {@code JavaObject} or the like, or {@code any} for {@code object}.
 * @param converted That Java type, unboxed, or null for the last two.
 */
record DotNetType(String name, Class<?> converted) {
  /** How well two types match. The scores of a method's parameters add up. */
  static final int NO_FIT = 0;

  private static final int POSSIBLE = 1;
  private static final int GOOD = 2;
  private static final int EXACT = 3;

  /** Comes before the C# name of a result that has no Java counterpart, and so counts as {@code void}. */
  private static final String DROPPED = "dropped ";

  static DotNetType named(String name) throws ClassNotFoundException {
    if (name.startsWith(DROPPED)) {
      return new DotNetType(name.substring(DROPPED.length()) + " (which Java cannot take)", void.class);
    }
    return switch (name) {
      case "any", "reference" -> new DotNetType(name, null);
      case "void" -> new DotNetType(name, void.class);
      default -> new DotNetType(name, Kinds.unboxed(Classes.find(name)));
    };
  }

  /** What Java would declare in its place. */
  Class<?> declared() {
    return converted == null ? Object.class : converted;
  }

  /** How well a C# parameter of this type takes what Java declares as {@code given}. */
  int takes(Class<?> given) {
    if (converted == null) {
      return fitOfReference(given);
    }
    if (Kinds.unboxed(given) == converted || (converted == String.class && given == CharSequence.class)) {
      return EXACT;
    }
    if (!converted.isPrimitive() && converted.isAssignableFrom(given)) {
      return GOOD;
    }
    // Generics are erased, so only the call will show whether an Object is, say, a string.
    return given.isAssignableFrom(Kinds.boxed(converted)) ? POSSIBLE : NO_FIT;
  }

  /** How well a C# result of this type serves where Java wants a {@code wanted}. */
  int gives(Class<?> wanted) {
    boolean isVoid = converted == void.class;
    if (isVoid || wanted == void.class) {
      return wanted != void.class ? NO_FIT : isVoid ? EXACT : POSSIBLE;
    }
    if (converted == null) {
      return wanted.isPrimitive() ? POSSIBLE : GOOD;
    }
    if (wanted.isPrimitive()) {
      boolean widens = converted.isPrimitive() && Kinds.widens(converted, wanted);
      return wanted == converted ? EXACT : widens ? GOOD : NO_FIT;
    }
    if (wanted.isAssignableFrom(Kinds.boxed(converted))) {
      return GOOD;
    }
    return converted.isAssignableFrom(wanted) ? POSSIBLE : NO_FIT;
  }

  private int fitOfReference(Class<?> given) {
    if (name.equals("any")) {
      return POSSIBLE;
    }
    boolean hasCopy =
        Kinds.unboxed(given).isPrimitive()
            || given.isArray()
            || given == String.class
            || given == CharSequence.class;
    return given.isPrimitive() ? NO_FIT : hasCopy ? POSSIBLE : GOOD;
  }

  @Override
  public String toString() {
    return switch (name) {
      case "any" -> "object";
      case "reference" -> "JavaObject";
      default -> name;
    };
  }
}
