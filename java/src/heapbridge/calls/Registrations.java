package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The holder classes that C# has given a name, so that Java can instantiate them. */
public final class Registrations {
  private static final String IDENTIFIER = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*";

  /** By class name, the holder whose methods are the C# constructors. */
  private static final Map<String, DotNetHolder> factories = new ConcurrentHashMap<>();

  private Registrations() {}

  /** Defines a class in the application's own loader, where {@code Class.forName} finds it. */
  public static void register(
      String name,
      String dotNetName,
      String[] supertypeNames,
      String[] methods,
      String[] constructors,
      DotNetHolder factory)
      throws ClassNotFoundException {
    if (!name.matches(IDENTIFIER + "(\\." + IDENTIFIER + ")*")) {
      throw new IllegalArgumentException("'" + name + "' is not a class name such as com.example.Audit");
    }
    Supertypes supertypes = Supertypes.named(supertypeNames);
    HolderWriter writer = new HolderWriter(name, supertypes, HolderWriter.Creator.JAVA);
    HolderClasses.addMethods(writer, dotNetName, supertypes, DotNetMethod.parse(methods));
    addConstructors(writer, dotNetName, supertypes, DotNetMethod.parse(constructors));

    ClassLoader loader = ClassLoader.getSystemClassLoader();
    boolean isOnClassPath = loader.getResource(name.replace('.', '/') + ".class") != null;
    if (isOnClassPath || factories.putIfAbsent(name, factory) != null) {
      throw new IllegalArgumentException("There is already a class " + name);
    }
    try {
      Trampolines.define(loader, writer.finish());
    } catch (RuntimeException | Error failure) {
      factories.remove(name);
      throw failure;
    }
  }

  static DotNetHolder factoryOf(String name) {
    return factories.get(name);
  }

  /**
   * A C# constructor stands behind each of the superclass's that it fits. One that fits none keeps its own
   * parameter types, and runs the superclass's constructor that has no parameters.
   */
  private static void addConstructors(
      HolderWriter writer, String dotNetName, Supertypes supertypes, List<DotNetMethod> dotNet) {
    List<DotNetMethod> unused = new ArrayList<>(dotNet);
    Set<List<Class<?>>> added = new HashSet<>();
    Constructor<?> plain = null;
    for (Constructor<?> inherited : supertypes.constructors()) {
      plain = inherited.getParameterCount() == 0 ? inherited : plain;
      DotNetMethod answer = DotNetMethod.answerTo(inherited, dotNet);
      if (answer != null) {
        writer.addConstructor(inherited.getParameterTypes(), inherited, answer.index());
        added.add(List.of(inherited.getParameterTypes()));
        unused.removeIf(each -> each == answer);
      }
    }
    for (DotNetMethod own : unused) {
      Class<?>[] parameters = own.parameters().stream().map(DotNetType::declared).toArray(Class<?>[]::new);
      if (plain != null && added.add(List.of(parameters))) {
        writer.addConstructor(parameters, plain, own.index());
      }
    }
    if (added.isEmpty()) {
      throw new IllegalArgumentException(
          String.format(
              "Java cannot construct %s. It needs a public constructor, or a factory, whose parameters fit:%s",
              dotNetName,
              supertypes.constructors().stream().map(each -> "\n  " + each).collect(joining())));
    }
  }
}
