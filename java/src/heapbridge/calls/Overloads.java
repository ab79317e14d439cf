package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses among overloads as the Java compiler does (JLS 15.12.2), but from the arguments' classes at run
 * time, and without generics. A null among the argument types stands for a null argument.
 */
final class Overloads {
  /** The first phase that finds an applicable overload decides. */
  enum Phase {
    WIDENING,
    BOXING,
    VARARGS
  }

  record Choice(Executable executable, Phase phase) {}

  private Overloads() {}

  /** {@code subject} names what is being called, for messages. */
  static Choice choose(String subject, List<? extends Executable> candidates, Class<?>[] arguments)
      throws NoSuchMethodException {
    for (Phase phase : Phase.values()) {
      List<? extends Executable> applicable =
          candidates.stream().filter(each -> isApplicable(each, arguments, phase)).toList();
      if (applicable.isEmpty()) {
        continue;
      }
      List<? extends Executable> best =
          applicable.stream()
              .filter(each -> applicable.stream().allMatch(other -> isAsSpecific(each, other, phase)))
              .toList();
      if (best.size() != 1) {
        throw failure("is ambiguous", subject, applicable, arguments);
      }
      return new Choice(best.get(0), phase);
    }
    throw failure("matches no overload", subject, candidates, arguments);
  }

  private static boolean isApplicable(Executable candidate, Class<?>[] arguments, Phase phase) {
    int count = candidate.getParameterCount();
    boolean countFits =
        phase == Phase.VARARGS
            ? candidate.isVarArgs() && arguments.length >= count - 1
            : arguments.length == count;
    if (!countFits) {
      return false;
    }
    for (int i = 0; i < arguments.length; i++) {
      if (!accepts(parameter(candidate, i, phase), arguments[i], phase)) {
        return false;
      }
    }
    return true;
  }

  private static boolean accepts(Class<?> parameter, Class<?> argument, Phase phase) {
    if (argument == null) {
      return !parameter.isPrimitive();
    }
    if (phase == Phase.WIDENING) {
      return isSubtype(argument, parameter);
    }
    return isSubtype(parameter.isPrimitive() ? Kinds.unboxed(argument) : Kinds.boxed(argument), parameter);
  }

  private static boolean isAsSpecific(Executable first, Executable second, Phase phase) {
    for (int i = 0; i < Math.max(first.getParameterCount(), second.getParameterCount()); i++) {
      if (!isSubtype(parameter(first, i, phase), parameter(second, i, phase))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSubtype(Class<?> type, Class<?> of) {
    return type.isPrimitive() && of.isPrimitive() ? Kinds.widens(type, of) : of.isAssignableFrom(type);
  }

  private static Class<?> parameter(Executable executable, int index, Phase phase) {
    Class<?>[] types = executable.getParameterTypes();
    int last = types.length - 1;
    return phase == Phase.VARARGS && index >= last ? types[last].getComponentType() : types[index];
  }

  private static NoSuchMethodException failure(
      String problem, String subject, List<? extends Executable> candidates, Class<?>[] arguments) {
    String listed =
        candidates.stream()
            .map(each -> "\n  " + each.getName() + describe(each.getParameterTypes()))
            .sorted()
            .collect(joining("", ". Candidates:", ""));
    return new NoSuchMethodException(subject + describe(arguments) + " " + problem + listed);
  }

  private static String describe(Class<?>[] types) {
    return Arrays.stream(types)
        .map(type -> type == null ? "null" : type.getTypeName())
        .collect(joining(", ", "(", ")"));
  }
}
