package heapbridge.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The method or constructor that a call from C# resolves to. Native code caches the fields. */
final class Target {
  // Keep in step with Operation in target_cache.h.
  private static final int CONSTRUCT = 0;
  private static final int CALL_STATIC = 1;
  private static final int CALL_INSTANCE = 2;

  /** What to call: the chosen method or constructor, or else its trampoline. */
  final Executable executable;

  /** The class of {@link #executable}, if that is one of the {@link Trampolines}. */
  final Class<?> trampoline;

  /** The result's kind, then each parameter's, bar the array if {@link #varargs} is set. */
  final byte[] kinds;

  /** The element type, if the last arguments must be packed into an array. */
  final Class<?> varargs;

  private Target(Overloads.Choice choice) {
    Executable chosen = choice.executable();
    executable =
        chosen instanceof Method method && Trampolines.isNeededBy(method) ? Trampolines.to(method) : chosen;
    trampoline = executable == chosen ? null : executable.getDeclaringClass();
    Class<?>[] parameters = chosen.getParameterTypes();
    boolean packs = choice.phase() == Overloads.Phase.VARARGS;
    int fixed = parameters.length - (packs ? 1 : 0);
    varargs = packs ? parameters[fixed].getComponentType() : null;
    kinds = new byte[fixed + 1];
    Class<?> result = chosen instanceof Method method ? method.getReturnType() : Object.class;
    kinds[0] = (byte) Kinds.ofDeclared(result);
    for (int i = 0; i < fixed; i++) {
      kinds[i + 1] = (byte) Kinds.ofDeclared(parameters[i]);
    }
  }

  /** {@code receiver} is the class, unless the call is to an instance method. Primitives arrive boxed. */
  static Target resolve(int operation, Object receiver, String name, Object[] arguments, boolean[] primitive)
      throws NoSuchMethodException {
    Class<?>[] types = new Class<?>[arguments.length];
    for (int i = 0; i < types.length; i++) {
      if (arguments[i] != null) {
        types[i] = primitive[i] ? Kinds.unboxed(arguments[i].getClass()) : arguments[i].getClass();
      }
    }
    Class<?> type = operation == CALL_INSTANCE ? receiver.getClass() : (Class<?>) receiver;
    if (operation == CONSTRUCT) {
      return new Target(Overloads.choose("new " + type.getName(), constructors(type), types));
    }
    List<Method> methods = methods(type, name, operation == CALL_STATIC);
    return new Target(Overloads.choose(type.getName() + "." + name, methods, types));
  }

  static Object pack(Class<?> element, Object[] arguments) {
    Object array = Array.newInstance(element, arguments.length);
    for (int i = 0; i < arguments.length; i++) {
      Array.set(array, i, arguments[i]);
    }
    return array;
  }

  private static List<? extends Executable> constructors(Class<?> type) throws NoSuchMethodException {
    List<? extends Executable> constructors = Arrays.asList(type.getConstructors());
    if (constructors.isEmpty()) {
      throw new NoSuchMethodException(type.getName() + " has no public constructor");
    }
    return constructors;
  }

  /** JNI checks no access, so the class that declares them need not be public or exported. */
  private static List<Method> methods(Class<?> type, String name, boolean isStatic)
      throws NoSuchMethodException {
    // Covariant returns and hidden static methods give several methods with the same parameters.
    Map<List<Class<?>>, Method> byParameters = new HashMap<>();
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && Modifier.isStatic(method.getModifiers()) == isStatic) {
        byParameters.merge(List.of(method.getParameterTypes()), method, Target::narrower);
      }
    }
    if (byParameters.isEmpty()) {
      throw new NoSuchMethodException(
          type.getName() + " has no public " + (isStatic ? "static" : "instance") + " method " + name);
    }
    return List.copyOf(byParameters.values());
  }

  private static Method narrower(Method first, Method second) {
    return first.getReturnType().isAssignableFrom(second.getReturnType()) ? second : first;
  }
}
