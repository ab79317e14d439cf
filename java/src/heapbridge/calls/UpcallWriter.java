package heapbridge.calls;

import java.lang.reflect.Method;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes the body of a method that calls .NET, in the way that {@link Upcalls} describes. */
final class UpcallWriter {
  private static final Type FLOAT = Type.getType(Float.class);
  private static final Type DOUBLE = Type.getType(Double.class);

  private UpcallWriter() {}

  /** Finishes {@code method}, whose code has pushed the holder and its handle. */
  static void write(GeneratorAdapter code, Method method, int dotNetMethod) {
    Class<?> result = method.getReturnType();
    code.push(Upcalls.callback(dotNetMethod, result));
    code.push(kinds(method));
    boolean isNarrow = method.getParameterCount() <= Upcalls.NARROW_PARAMETERS;
    int width = isNarrow ? Upcalls.NARROW_PARAMETERS : Upcalls.DIRECT_PARAMETERS;
    loadArguments(code, method.getParameterTypes(), width);
    String parameters = "(Object, long, int, int" + ", long, Object".repeat(width) + ")";

    Type upcalls = Type.getType(Upcalls.class);
    if (result.isPrimitive()) {
      invoke(code, upcalls, "long callForPrimitive" + parameters);
      fromBits(code, code.getReturnType());
    } else {
      invoke(code, upcalls, "Object callForObject" + parameters);
      code.push(code.getReturnType());
      invoke(code, upcalls, "Object result(Object, Class)");
      code.checkCast(code.getReturnType());
    }
    code.returnValue();
    code.endMethod();
  }

  private static int kinds(Method method) {
    Class<?>[] parameters = method.getParameterTypes();
    int kinds = Kinds.ofDeclared(method.getReturnType());
    if (parameters.length > Upcalls.DIRECT_PARAMETERS) {
      return kinds | Kinds.ANY << Upcalls.BITS_PER_KIND;
    }
    for (int i = 0; i < parameters.length; i++) {
      kinds |= Kinds.ofDeclared(parameters[i]) << (i + 1) * Upcalls.BITS_PER_KIND;
    }
    return kinds;
  }

  private static void loadArguments(GeneratorAdapter code, Class<?>[] parameters, int width) {
    int loaded = 0;
    if (parameters.length > Upcalls.DIRECT_PARAMETERS) {
      code.push(0L);
      code.loadArgArray();
      loaded = 1;
    } else {
      for (; loaded < parameters.length; loaded++) {
        if (parameters[loaded].isPrimitive()) {
          code.loadArg(loaded);
          toBits(code, Type.getType(parameters[loaded]));
          code.push((String) null);
        } else {
          code.push(0L);
          code.loadArg(loaded);
        }
      }
    }
    for (; loaded < width; loaded++) {
      code.push(0L);
      code.push((String) null);
    }
  }

  private static void toBits(GeneratorAdapter code, Type type) {
    switch (type.getSort()) {
      case Type.DOUBLE -> invoke(code, DOUBLE, "long doubleToRawLongBits(double)");
      case Type.FLOAT -> {
        invoke(code, FLOAT, "int floatToRawIntBits(float)");
        code.cast(Type.INT_TYPE, Type.LONG_TYPE);
      }
      case Type.LONG -> {}
      default -> code.cast(Type.INT_TYPE, Type.LONG_TYPE);
    }
  }

  private static void fromBits(GeneratorAdapter code, Type type) {
    switch (type.getSort()) {
      case Type.VOID -> code.pop2();
      case Type.DOUBLE -> invoke(code, DOUBLE, "double longBitsToDouble(long)");
      case Type.FLOAT -> {
        code.cast(Type.LONG_TYPE, Type.INT_TYPE);
        invoke(code, FLOAT, "float intBitsToFloat(int)");
      }
      case Type.LONG -> {}
      default -> code.cast(Type.LONG_TYPE, Type.INT_TYPE);
    }
  }

  static void invoke(GeneratorAdapter code, Type owner, String declaration) {
    code.invokeStatic(owner, org.objectweb.asm.commons.Method.getMethod(declaration));
  }
}
