package heapbridge.calls;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

  /** By {@link ArgumentType#key}. */
  private static final Map<Object, Integer> standInIds = new ConcurrentHashMap<>();

  private Classes() {}

  /** Loads and initializes a class of the application, or a generated one, by its binary or its source name. */
  static Class<?> find(String name) throws ClassNotFoundException {
    if (name.endsWith("[]")) {
      return find(name.substring(0, name.length() - 2)).arrayType();
    }
    Class<?> primitive = Kinds.primitiveNamed(name);
    if (primitive != null) {
      return primitive;
    }
    for (String binaryName = name; ; ) {
      try {
        return Class.forName(binaryName, true, GeneratedClasses.loader());
      } catch (ClassNotFoundException e) {
        int dot = binaryName.lastIndexOf('.');
        if (dot < 0) {
          throw new ClassNotFoundException(
              String.format(
                  "%s is not on the class path '%s'. Names are written like java.util.Map.Entry.",
                  name, System.getProperty("java.class.path")));
        }
        binaryName = binaryName.substring(0, dot) + '$' + binaryName.substring(dot + 1);
      }
    }
  }

  /** A public member class, which may be inherited, or null. */
  public static Class<?> nestedOrNull(Class<?> type, String name) {
    for (Class<?> member : type.getClasses()) {
      if (member.getSimpleName().equals(name)) {
        return member;
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      Class<?> member = nestedOrNull(implemented, name);
      if (member != null) {
        return member;
      }
    }
    return type.getSuperclass() == null ? null : nestedOrNull(type.getSuperclass(), name);
  }

  public static Class<?> nested(Class<?> type, String name) throws ClassNotFoundException {
    Class<?> member = nestedOrNull(type, name);
    if (member == null) {
      throw new ClassNotFoundException(
          type.getName() + " has no public nested class " + name
              + Members.listCandidates(Arrays.stream(type.getClasses()).map(Class::getSimpleName).toList()));
    }
    return member;
  }

  public static boolean isArray(Object object) {
    return object.getClass().isArray();
  }

  /** 0 if {@code object} is not a class. */
  public static int idIfClass(Object object) {
    return object instanceof Class<?> type ? idOf(type) : 0;
  }

  static int idOf(Class<?> type) {
    return classifications.get(type).intValue();
  }

  /** A number from the same series as those of classes. */
  static int typeIdOf(StandIn standIn) {
    return standInIds.computeIfAbsent(standIn.heapbridgeType().key(), key -> nextId.getAndIncrement());
  }

  static long classify(Object object) {
    return classifications.get(object.getClass());
  }
}
