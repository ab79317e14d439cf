package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses among overloads as the Java compiler does (JLS 15.12.2), but from the arguments' classes at run
 * time, and without generics. In each method, {@code subject} names what is being called, for messages.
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

  static Choice choose(String subject, List<? extends Executable> candidates, ArgumentType[] arguments)
      throws NoSuchMethodException {
    for (Phase phase : Phase.values()) {
      List<? extends Executable> applicable =
          candidates.stream().filter(each -> isApplicable(each, arguments, phase)).toList();
      if (applicable.isEmpty()) {
        continue;
      }
      List<? extends Executable> best =
          applicable.stream()
              .filter(each -> applicable.stream().allMatch(other -> isAsSpecific(each, other, arguments, phase)))
              .toList();
      if (best.size() != 1) {
        throw failure("is ambiguous", subject, applicable, arguments);
      }
      return new Choice(best.get(0), phase);
    }
    throw failure("matches no overload", subject, candidates, arguments);
  }

  /** The overload whose parameters have these type names. With no names, a lone overload will do. */
  static Choice named(String subject, List<? extends Executable> candidates, String[] names)
      throws NoSuchMethodException {
    List<? extends Executable> matches =
        candidates.stream()
            .filter(each -> (names.length == 0 && candidates.size() == 1) || hasParameters(each, names))
            .toList();
    if (matches.size() != 1) {
      throw matches.isEmpty()
          ? failure("matches no overload", subject, candidates, names)
          : failure("is ambiguous", subject, matches, names);
    }
    return new Choice(matches.get(0), matches.get(0).isVarArgs() ? Phase.VARARGS : Phase.BOXING);
  }

  private static boolean hasParameters(Executable candidate, String[] names) {
    Class<?>[] types = candidate.getParameterTypes();
    if (types.length != names.length) {
      return false;
    }
    for (int i = 0; i < types.length; i++) {
      String declared = "." + types[i].getTypeName().replace('$', '.');
      if (!declared.endsWith("." + names[i].replace("...", "[]").replace('$', '.'))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isApplicable(Executable candidate, ArgumentType[] arguments, Phase phase) {
    int count = candidate.getParameterCount();
    boolean countFits =
        phase == Phase.VARARGS
            ? candidate.isVarArgs() && arguments.length >= count - 1
            : arguments.length == count;
    if (!countFits) {
      return false;
    }
    for (int i = 0; i < arguments.length; i++) {
      if (!arguments[i].fits(parameter(candidate, i, phase), phase != Phase.WIDENING)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAsSpecific(Executable first, Executable second, ArgumentType[] arguments, Phase phase) {
    for (int i = 0; i < Math.max(first.getParameterCount(), second.getParameterCount()); i++) {
      Class<?> its = parameter(first, i, phase);
      Class<?> others = parameter(second, i, phase);
      boolean isAsGood =
          Kinds.isSubtype(its, others)
              || (i < arguments.length && !Kinds.isSubtype(others, its) && arguments[i].prefers(its, others));
      if (!isAsGood) {
        return false;
      }
    }
    return true;
  }

  private static Class<?> parameter(Executable executable, int index, Phase phase) {
    Class<?>[] types = executable.getParameterTypes();
    int last = types.length - 1;
    return phase == Phase.VARARGS && index >= last ? types[last].getComponentType() : types[index];
  }

  private static NoSuchMethodException failure(
      String problem, String subject, List<? extends Executable> candidates, Object[] arguments) {
    String given = Arrays.stream(arguments).map(Object::toString).collect(joining(", ", "(", ") "));
    return new NoSuchMethodException(
        subject + given + problem + Members.listCandidates(candidates.stream().map(Members::signature).toList()));
  }
}
