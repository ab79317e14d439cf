package heapbridge.calls;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Names generated classes, and puts each in a loader from which it can use its supertypes. */
final class GeneratedClasses {
  private static final class Loader extends ClassLoader {
    Loader(ClassLoader parent) {
      super("heapbridge", parent);
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }

  private static final Loader applicationLoader = new Loader(ClassLoader.getSystemClassLoader());
  private static final AtomicInteger nextNumber = new AtomicInteger();

  private GeneratedClasses() {}

  /** Sees the application's classes, and the holder classes. */
  static ClassLoader loader() {
    return applicationLoader;
  }

  /** A binary name that no class has yet. */
  static String newName(String hint, List<Class<?>> supertypes) {
    Class<?> neighbour = neighbour(supertypes);
    String packageName = neighbour == null ? "heapbridge.holders" : neighbour.getPackageName();
    String simpleName = hint.replaceAll("\\W", "_") + "$" + nextNumber.incrementAndGet();
    return packageName.isEmpty() ? simpleName : packageName + "." + simpleName;
  }

  /** For a class whose supertypes are on the class path. */
  static Class<?> define(byte[] classFile, List<Class<?>> supertypes) {
    Class<?> neighbour = neighbour(supertypes);
    return neighbour == null
        ? applicationLoader.define(classFile)
        : Trampolines.define(neighbour.getClassLoader(), classFile);
  }

  /** For a class that implements an interface of any loader. It can be unloaded along with that. */
  static Class<?> defineBeside(byte[] classFile, Class<?> implemented) {
    return isPublic(implemented)
        ? new Loader(implemented.getClassLoader()).define(classFile)
        : Trampolines.define(implemented.getClassLoader(), classFile);
  }

  /** To the JVM, a protected nested class is public. */
  private static boolean isPublic(Class<?> type) {
    return (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  /** Only a class in the same package can extend one that is not public. */
  private static Class<?> neighbour(List<Class<?>> supertypes) {
    for (Class<?> type : supertypes) {
      if (!isPublic(type)) {
        return type;
      }
    }
    return null;
  }
}
