package heapbridge.calls;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a C# delegate stand for any functional interface that it fits. */
public final class Lambdas {
  /** A delegate's part in the choice of an overload: that of a Java lambda with explicit parameter types. */
  private static final class Signature extends ClassValue<Integer> implements ArgumentType {
    private final List<DotNetType> parameters;
    private final DotNetType result;

    Signature(List<DotNetType> parameters, DotNetType result) {
      this.parameters = parameters;
      this.result = result;
    }

    @Override
    public boolean fits(Class<?> parameter, boolean boxing) {
      return get(parameter) != DotNetType.NO_FIT;
    }

    @Override
    public boolean prefers(Class<?> first, Class<?> second) {
      return get(first) > get(second);
    }

    /** How well it fits. */
    @Override
    protected Integer computeValue(Class<?> type) {
      Method method = LambdaClass.of(type).method;
      if (method == null) {
        return DotNetType.NO_FIT;
      }
      int takes = DotNetMethod.score(parameters, method.getParameterTypes());
      int gives = result.gives(method.getReturnType());
      // The result counts for most, so that it is never dropped where another overload would keep it.
      return takes == DotNetType.NO_FIT || gives == DotNetType.NO_FIT
          ? DotNetType.NO_FIT
          : (gives << Short.SIZE) + takes;
    }

    @Override
    public String toString() {
      return parameters.stream().map(Object::toString).collect(joining(", ", "(", ") => ")) + result;
    }
  }

  private static final Map<Class<?>, Signature> byHolderClass = new ConcurrentHashMap<>();

  private Lambdas() {}

  /** Says what the delegates that {@code holderClass} holds take and return. */
  public static void declare(Class<?> holderClass, String invoke) throws ClassNotFoundException {
    DotNetMethod method = DotNetMethod.parse(invoke).get(0);
    byHolderClass.put(holderClass, new Signature(method.parameters(), method.result()));
  }

  /** The holder of the delegate that {@code object} calls, or null. */
  public static Object functionOf(Object object) {
    return object instanceof Lambda lambda ? lambda.function : null;
  }

  static ArgumentType typeOf(DotNetFunction function) {
    return byHolderClass.get(function.getClass());
  }
}
