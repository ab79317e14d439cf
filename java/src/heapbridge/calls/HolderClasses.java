package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the Java class for a C# {@code JavaPeer}, from the names of its supertypes and its methods. */
public final class HolderClasses {
  private HolderClasses() {}

  /** Defines a class that only C# instantiates, and returns its name. */
  public static String define(String dotNetName, String[] supertypeNames, String[] methods)
      throws ClassNotFoundException {
    Supertypes supertypes = Supertypes.named(supertypeNames);
    String name = GeneratedClasses.newName(dotNetName, supertypes.all());
    HolderWriter writer = new HolderWriter(name, supertypes, HolderWriter.Creator.DOT_NET);
    addMethods(writer, dotNetName, supertypes, DotNetMethod.parse(methods));
    return GeneratedClasses.define(writer.finish(), supertypes.all()).getName();
  }

  /** Overrides each method that C# answers, and each abstract one. */
  static void addMethods(
      HolderWriter writer, String dotNetName, Supertypes supertypes, List<DotNetMethod> methods) {
    List<DotNetMethod> unused = new ArrayList<>(methods);
    List<Method> inherited = supertypes.methods();
    for (Method method : inherited) {
      if ((method.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) != 0) {
        continue;
      }
      DotNetMethod answer = DotNetMethod.answerTo(method, methods);
      if (answer != null) {
        writer.addUpcall(method, answer.index());
        unused.removeIf(each -> each == answer);
      } else if (Modifier.isAbstract(method.getModifiers())) {
        writer.addFailure(method, unansweredMessage(dotNetName, method));
      }
    }
    for (DotNetMethod method : unused) {
      if (method.role() == DotNetMethod.Role.NAMED) {
        throw new IllegalArgumentException(unusedMessage(dotNetName, method, inherited));
      }
    }
    Supers.addAccessors(writer, supertypes, inherited);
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

  private static String unusedMessage(String dotNetName, DotNetMethod method, List<Method> inherited) {
    String namesakes =
        inherited.stream()
            .filter(each -> each.getName().equals(method.name()))
            .map(each -> "\n  " + each)
            .collect(joining());
    return String.format(
        "%s of %s is marked [JavaOverride], but overrides nothing. %s",
        method.display(),
        dotNetName,
        namesakes.isEmpty() ? "No method " + method.name() + " is inherited." : "Candidates:" + namesakes);
  }
}
