package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import heapbridge.Holder;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.Type;

/** Makes the Java class for a C# {@code JavaPeer}. C# asks for the methods, and says which it answers. */
public final class HolderClasses {
  private static final class Loader extends ClassLoader {
    Loader() {
      super("heapbridge", getSystemClassLoader());
    }

    Class<?> define(byte[] classFile) {
      return defineClass(null, classFile, 0, classFile.length);
    }
  }

  private static final Loader loader = new Loader();
  private static final AtomicInteger nextNumber = new AtomicInteger();

  private HolderClasses() {}

  /** Sees the application's classes and the generated ones. */
  static ClassLoader loader() {
    return loader;
  }

  /**
   * A line for each method that a holder can answer, such as {@code compare java.lang.Object java.lang.Object
   * int}: its name, its parameter types and its result type.
   */
  public static String describe(String... interfaceNames) throws ClassNotFoundException {
    StringBuilder lines = new StringBuilder();
    for (Method method : methods(interfaces(interfaceNames))) {
      lines.append(method.getName());
      for (Class<?> parameter : method.getParameterTypes()) {
        lines.append(' ').append(parameter.getTypeName());
      }
      lines.append(' ').append(method.getReturnType().getTypeName()).append('\n');
    }
    return lines.toString();
  }

  /**
   * Defines a class and returns its name. If {@code answered[n]}, the method on line n of {@link #describe}
   * calls .NET with callback number n.
   */
  public static String define(String dotNetName, boolean[] answered, String... interfaceNames)
      throws ReflectiveOperationException {
    List<Class<?>> interfaces = interfaces(interfaceNames);
    // Only a class in the same package can implement an interface that is not public.
    Class<?> neighbour =
        interfaces.stream().filter(each -> !Modifier.isPublic(each.getModifiers())).findFirst().orElse(null);
    String packageName = neighbour == null ? "heapbridge.holders" : neighbour.getPackageName();
    String simpleName = dotNetName.replaceAll("\\W", "_") + "$" + nextNumber.incrementAndGet();
    String name = packageName.isEmpty() ? simpleName : packageName + "." + simpleName;

    HolderWriter writer = new HolderWriter(name, interfaces);
    List<Method> methods = methods(interfaces);
    for (int i = 0; i < methods.size(); i++) {
      Method method = methods.get(i);
      if (answered[i]) {
        writer.addUpcall(method, i);
      } else if (Modifier.isAbstract(method.getModifiers())) {
        writer.addFailure(method, unansweredMessage(dotNetName, method));
      }
    }
    byte[] classFile = writer.finish();
    if (neighbour == null) {
      return loader.define(classFile).getName();
    }
    return MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup()).defineClass(classFile).getName();
  }

  private static List<Class<?>> interfaces(String[] names) throws ClassNotFoundException {
    Set<Class<?>> interfaces = new LinkedHashSet<>();
    for (String name : names) {
      Class<?> type = Classes.find(name);
      if (!type.isInterface()) {
        throw new IllegalArgumentException(name + " is a class, and a JavaPeer needs interfaces");
      }
      interfaces.add(type);
    }
    return List.copyOf(interfaces);
  }

  /** In a fixed order, and one for each signature. */
  private static List<Method> methods(List<Class<?>> interfaces) {
    List<Class<?>> types = new ArrayList<>(interfaces);
    types.add(Object.class);
    Map<String, Method> bySignature = new TreeMap<>();
    for (Class<?> type : types) {
      for (Method method : type.getMethods()) {
        boolean canOverride = (method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0;
        if (canOverride && method.getDeclaringClass() != Holder.class) {
          String signature = method.getName() + Type.getMethodDescriptor(method);
          bySignature.merge(signature, method, HolderClasses::inherited);
        }
      }
    }
    return List.copyOf(bySignature.values());
  }

  /** Which of two methods a class would inherit: Object's, else the subinterface's, else one with a body. */
  private static Method inherited(Method first, Method second) {
    Class<?> firstOwner = first.getDeclaringClass();
    Class<?> secondOwner = second.getDeclaringClass();
    if (secondOwner == Object.class || firstOwner.isAssignableFrom(secondOwner)) {
      return second;
    }
    return secondOwner.isAssignableFrom(firstOwner) || first.isDefault() ? first : second;
  }

  private static String unansweredMessage(String dotNetName, Method method) {
    String name = method.getName();
    return String.format(
        "The .NET class %s does not answer %s.%s. Give it a public method that fits %s %s(%s).",
        dotNetName,
        method.getDeclaringClass().getName(),
        name,
        method.getReturnType().getSimpleName(),
        Character.toUpperCase(name.charAt(0)) + name.substring(1),
        Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).collect(joining(", ")));
  }
}
