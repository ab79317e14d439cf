package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * Finds the members that C# names, or says what there is instead. JNI checks no access, so the class that declares
 * a public member need not be public or exported.
 */
final class Members {
  private Members() {}

  static List<? extends Executable> constructors(Class<?> type) throws NoSuchMethodException {
    List<? extends Executable> constructors = Arrays.asList(type.getConstructors());
    if (constructors.isEmpty()) {
      throw new NoSuchMethodException(type.getName() + " has no public constructor");
    }
    return constructors;
  }

  static List<Method> methods(Class<?> type, String name, boolean onlyStatic) throws NoSuchMethodException {
    List<Method> all = new ArrayList<>(Arrays.asList(type.getMethods()));
    if (type.isInterface()) {
      all.addAll(Arrays.asList(Object.class.getMethods()));
    }
    // Covariant returns and hidden static methods give several methods with the same parameters.
    Map<List<Class<?>>, Method> byParameters = new HashMap<>();
    for (Method method : all) {
      if (method.getName().equals(name) && (isStatic(method) || !onlyStatic)) {
        byParameters.merge(List.of(method.getParameterTypes()), method, Members::narrower);
      }
    }
    if (byParameters.isEmpty()) {
      String what = onlyStatic ? "static method" : "method";
      throw new NoSuchMethodException(missing(type, what, name, all, Members::describe));
    }
    return List.copyOf(byParameters.values());
  }

  static Field field(Class<?> type, String name, boolean onlyStatic) throws NoSuchFieldException {
    List<Field> all = Arrays.asList(type.getFields());
    // Of several fields with one name, getField finds the one that hides the rest.
    if (all.stream().anyMatch(field -> field.getName().equals(name))) {
      Field field = type.getField(name);
      if (isStatic(field) || !onlyStatic) {
        return field;
      }
    }
    throw new NoSuchFieldException(missing(type, onlyStatic ? "static field" : "field", name, all, Members::describe));
  }

  static boolean isStatic(Member member) {
    return Modifier.isStatic(member.getModifiers());
  }

  /** Such as {@code format(java.lang.String, java.lang.Object...)}. */
  static String signature(Executable executable) {
    return executable.getName() + parameterList(executable.getParameterTypes(), executable.isVarArgs());
  }

  static String parameterList(Class<?>[] types, boolean isVarArgs) {
    String list = Arrays.stream(types).map(Class::getTypeName).collect(joining(", ", "(", ")"));
    return isVarArgs ? list.replace("[])", "...)") : list;
  }

  static String listCandidates(List<String> candidates) {
    return candidates.isEmpty()
        ? ""
        : candidates.stream().distinct().sorted().collect(joining("\n  ", ". Candidates:\n  ", ""));
  }

  private static String describe(Method method) {
    return (isStatic(method) ? "static " : "") + signature(method);
  }

  private static String describe(Field field) {
    return (isStatic(field) ? "static " : "") + field.getType().getTypeName() + " " + field.getName();
  }

  /** Lists the members whose names are nearly {@code name}, or else the names of them all. */
  private static <M extends Member> String missing(
      Class<?> type, String what, String name, List<M> all, Function<M, String> describe) {
    List<String> near = all.stream().filter(each -> isNear(each.getName(), name)).map(describe).toList();
    List<String> listed = near.isEmpty() ? all.stream().map(Member::getName).toList() : near;
    return type.getTypeName() + " has no public " + what + " " + name + listCandidates(listed);
  }

  /** Whether the names differ only in case, and in a run of up to two letters. */
  private static boolean isNear(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int shorter = Math.min(a.length(), b.length());
    int head = 0;
    while (head < shorter && a.charAt(head) == b.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter && a.charAt(a.length() - 1 - tail) == b.charAt(b.length() - 1 - tail)) {
      tail++;
    }
    int differing = Math.max(a.length(), b.length()) - head - tail;
    return differing <= Math.min(2, head + tail);
  }

  private static Method narrower(Method first, Method second) {
    if (first.getReturnType() == second.getReturnType()) {
      return first.isBridge() ? second : first;
    }
    return first.getReturnType().isAssignableFrom(second.getReturnType()) ? second : first;
  }
}
