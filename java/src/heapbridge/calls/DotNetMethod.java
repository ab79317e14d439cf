package heapbridge.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A C# method, constructor or delegate that Java may call, and the rules for what it can answer.
 *
 * @param index Its place in the list that C# sent.
 * @param declared The Java parameter types that its attribute demands, or null.
 * @param display How C# writes it.
 */
record DotNetMethod(
    int index,
    Role role,
    String name,
    DotNetType result,
    List<DotNetType> parameters,
    List<String> declared,
    String display) {

  /** Keep in step with Role in Signatures.cs. */
  enum Role {
    PUBLIC,
    PROTECTED,
    /** An override of a method of {@code System.Object}, under its Java name. */
    OBJECT,
    /** Its attribute names the Java method, so it is an error if it answers none. */
    NAMED
  }

  /** C# turns this into an {@code AmbiguousMatchException}. */
  static final class Ambiguity extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Ambiguity(String message) {
      super(message);
    }
  }

  /** Reads what {@code Signatures.Describe} writes. */
  static List<DotNetMethod> parse(String... lines) throws ClassNotFoundException {
    List<DotNetMethod> methods = new ArrayList<>();
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      List<DotNetType> parameters = new ArrayList<>();
      for (String type : words(fields[3])) {
        parameters.add(DotNetType.named(type));
      }
      methods.add(
          new DotNetMethod(
              methods.size(),
              Role.values()[Integer.parseInt(fields[0])],
              fields[1],
              DotNetType.named(fields[2]),
              parameters,
              fields[4].equals("*") ? null : words(fields[4]),
              fields[5]));
    }
    return methods;
  }

  /** The one of {@code methods} that fits {@code target} best, or null if none fits. */
  static DotNetMethod answerTo(Executable target, List<DotNetMethod> methods) {
    List<DotNetMethod> best = new ArrayList<>();
    int bestScore = DotNetType.NO_FIT + 1;
    for (DotNetMethod method : methods) {
      int score = method.score(target);
      if (score > bestScore) {
        bestScore = score;
        best.clear();
      }
      if (score == bestScore) {
        best.add(method);
      }
    }
    if (best.size() > 1) {
      throw new Ambiguity(
          String.format(
              "Java's %s fits these equally well: %s. Make all but one private, or mark one [JavaOverride].",
              target, String.join("; ", best.stream().map(DotNetMethod::display).toList())));
    }
    return best.isEmpty() ? null : best.get(0);
  }

  /** How well {@code parameters} take Java's arguments. */
  static int score(List<DotNetType> parameters, Class<?>[] given) {
    if (given.length != parameters.size()) {
      return DotNetType.NO_FIT;
    }
    int sum = 1;
    for (int i = 0; i < given.length; i++) {
      int fit = parameters.get(i).takes(given[i]);
      if (fit == DotNetType.NO_FIT) {
        return fit;
      }
      sum += fit;
    }
    return sum;
  }

  private int score(Executable target) {
    if (target instanceof Method method && !mayAnswer(method)) {
      return DotNetType.NO_FIT;
    }
    Class<?>[] given = target.getParameterTypes();
    if (declared != null && !declared.equals(Arrays.stream(given).map(Class::getTypeName).toList())) {
      return DotNetType.NO_FIT;
    }
    int score = score(parameters, given);
    // What the programmer spelled out beats any fit.
    int certainty = role != Role.NAMED ? 0 : declared == null ? 1 : 2;
    return score == DotNetType.NO_FIT ? score : score + (certainty << Short.SIZE);
  }

  private boolean mayAnswer(Method method) {
    String wanted = method.getName();
    boolean isNamed =
        switch (role) {
          case OBJECT, NAMED -> name.equals(wanted);
          case PUBLIC -> resembles(wanted) && !isIdentityMethod(method);
          case PROTECTED -> resembles(wanted) && Modifier.isProtected(method.getModifiers());
        };
    return isNamed && (method.getReturnType() == void.class || result.converted() != void.class);
  }

  private boolean resembles(String wanted) {
    return name.equals(wanted) || name.equals(Character.toUpperCase(wanted.charAt(0)) + wanted.substring(1));
  }

  /** An overload such as {@code Equals(Key)} must not be given any object that Java likes. */
  private static boolean isIdentityMethod(Method method) {
    return switch (method.getName()) {
      case "hashCode" -> method.getParameterCount() == 0;
      case "equals" -> Arrays.equals(method.getParameterTypes(), new Class<?>[] {Object.class});
      default -> false;
    };
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" "));
  }
}
