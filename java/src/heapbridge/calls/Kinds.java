package heapbridge.calls;

import java.util.List;

/** The numbers by which native code knows Java's types. Keep in step with value.h. */
final class Kinds {
  static final int VOID = 0;
  static final int STRING = 10;
  static final int OBJECT = 11;
  static final int HOLDER = 12;
  static final int ANY = 15;
  static final int LIMIT = 32;

  private static final int FIRST_PRIMITIVE = 2;
  private static final List<Class<?>> PRIMITIVES =
      List.of(
          boolean.class, byte.class, char.class, short.class,
          int.class, long.class, float.class, double.class);
  private static final List<Class<?>> BOXES =
      List.of(
          Boolean.class, Byte.class, Character.class, Short.class,
          Integer.class, Long.class, Float.class, Double.class);

  private Kinds() {}

  /** How a parameter or a result that is declared as {@code type} is passed. */
  static int ofDeclared(Class<?> type) {
    if (type == void.class) {
      return VOID;
    }
    return type.isPrimitive() ? FIRST_PRIMITIVE + PRIMITIVES.indexOf(type) : OBJECT;
  }

  /** What an instance of {@code type} becomes in .NET. */
  static int ofInstance(Class<?> type) {
    if (type == String.class) {
      return STRING;
    }
    return DotNetHolder.class.isAssignableFrom(type) ? HOLDER : ofDeclared(unboxed(type));
  }

  static Class<?> boxed(Class<?> type) {
    int index = PRIMITIVES.indexOf(type);
    return index < 0 ? type : BOXES.get(index);
  }

  static Class<?> unboxed(Class<?> type) {
    int index = BOXES.indexOf(type);
    return index < 0 ? type : PRIMITIVES.get(index);
  }

  /** Null if no primitive type has that name. */
  static Class<?> primitiveNamed(String name) {
    for (Class<?> primitive : PRIMITIVES) {
      if (primitive.getName().equals(name)) {
        return primitive;
      }
    }
    return null;
  }

  /** As in JLS 4.10, where a primitive type is a subtype of those that it widens to. */
  static boolean isSubtype(Class<?> type, Class<?> of) {
    return type.isPrimitive() && of.isPrimitive() ? widens(type, of) : of.isAssignableFrom(type);
  }

  /** Whether {@code from} is {@code to}, or widens to it (JLS 5.1.2). Both are primitive. */
  static boolean widens(Class<?> from, Class<?> to) {
    if (from == to) {
      return true;
    }
    return from != boolean.class
        && to != char.class
        && !(from == char.class && to == short.class)
        && PRIMITIVES.indexOf(from) < PRIMITIVES.indexOf(to);
  }
}
