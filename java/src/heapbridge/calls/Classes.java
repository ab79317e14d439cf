package heapbridge.calls;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.concurrent.atomic.AtomicInteger;

/** Finds classes, and numbers them so that caches need not refer to them. */
public final class Classes {
  private static final AtomicInteger nextId = new AtomicInteger(Kinds.LIMIT);

  /** The kind of a class's instances in the high half, and its id in the low half. */
  private static final ClassValue<Long> classifications =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
          return (long) Kinds.ofInstance(type) << 32 | nextId.getAndIncrement();
        }
      };

  private Classes() {}

  /** Loads and initializes a class of the application, or a generated one. */
  static Class<?> find(String name) throws ClassNotFoundException {
    try {
      return Class.forName(name, true, HolderClasses.loader());
    } catch (ClassNotFoundException e) {
      throw new ClassNotFoundException(
          String.format(
              "%s is not on the class path '%s'. Names are written like java.util.Map$Entry.",
              name, System.getProperty("java.class.path")));
    }
  }

  static int idOf(Class<?> type) {
    return classifications.get(type).intValue();
  }

  static long classify(Object object) {
    return classifications.get(object.getClass());
  }

  /** The value of a public static field. */
  public static Object staticField(Class<?> type, String name) throws ReflectiveOperationException {
    for (Field field : type.getFields()) {
      if (field.getName().equals(name) && Modifier.isStatic(field.getModifiers())) {
        field.trySetAccessible(); // It may be declared by a class that is not public.
        return field.get(null);
      }
    }
    throw new NoSuchFieldException(type.getName() + " has no public static field " + name);
  }
}
