package heapbridge.calls;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes a holder's class file. The class has no constructor: only native code makes instances. */
final class HolderWriter {
  private static final String HANDLE = "heapbridgeHandle";
  private static final String MIRROR = "heapbridgeMirror";
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type FLOAT = Type.getType(Float.class);
  private static final Type DOUBLE = Type.getType(Double.class);
  private static final String UPCALL_PARAMETERS =
      "(Object, long, int, int" + ", long, Object".repeat(Upcalls.DIRECT_PARAMETERS) + ")";

  // No method branches, so there are no stack map frames to compute.
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final Type self;

  HolderWriter(String name, List<Class<?>> interfaces) {
    self = Type.getObjectType(name.replace('.', '/'));
    String[] implemented =
        Stream.concat(interfaces.stream(), Stream.of(DotNetHolder.class))
            .map(Type::getInternalName)
            .toArray(String[]::new);
    int access = ACC_PUBLIC | ACC_FINAL | ACC_SUPER;
    writer.visit(V17, access, self.getInternalName(), null, OBJECT.getInternalName(), implemented);

    // Transient, so that a deserialized copy cannot pass for the peer.
    writer.visitField(ACC_PRIVATE | ACC_TRANSIENT, HANDLE, "J", null, null);
    writer.visitField(ACC_PRIVATE | ACC_TRANSIENT, MIRROR, OBJECT.getDescriptor(), null, null);

    GeneratorAdapter getter = begin(ACC_PUBLIC, HANDLE, "()J");
    loadHandle(getter);
    getter.returnValue();
    getter.endMethod();

    GeneratorAdapter setter = begin(ACC_PUBLIC, MIRROR, "(Ljava/lang/Object;)V");
    setter.loadThis();
    setter.loadArg(0);
    setter.putField(self, MIRROR, OBJECT);
    setter.returnValue();
    setter.endMethod();
  }

  /** Makes {@code method} call .NET, in the way that {@link Upcalls} describes. */
  void addUpcall(Method method, int callback) {
    GeneratorAdapter code = begin(method);
    code.loadThis();
    loadHandle(code);
    code.push(callback);
    code.push(kinds(method));
    loadArguments(code, method.getParameterTypes());

    Type upcalls = Type.getType(Upcalls.class);
    if (method.getReturnType().isPrimitive()) {
      invoke(code, upcalls, "long callForPrimitive" + UPCALL_PARAMETERS);
      fromBits(code, code.getReturnType());
    } else {
      invoke(code, upcalls, "Object callForObject" + UPCALL_PARAMETERS);
      code.checkCast(code.getReturnType());
    }
    code.returnValue();
    code.endMethod();
  }

  void addFailure(Method method, String message) {
    GeneratorAdapter code = begin(method);
    code.throwException(Type.getType(AbstractMethodError.class), message);
    code.endMethod();
  }

  byte[] finish() {
    writer.visitEnd();
    return writer.toByteArray();
  }

  private GeneratorAdapter begin(Method method) {
    int access = ACC_PUBLIC | (method.isVarArgs() ? ACC_VARARGS : 0);
    return begin(access, method.getName(), Type.getMethodDescriptor(method));
  }

  private GeneratorAdapter begin(int access, String name, String descriptor) {
    MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
    return new GeneratorAdapter(method, access, name, descriptor);
  }

  private void loadHandle(GeneratorAdapter code) {
    code.loadThis();
    code.getField(self, HANDLE, Type.LONG_TYPE);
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

  private static void loadArguments(GeneratorAdapter code, Class<?>[] parameters) {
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
    for (; loaded < Upcalls.DIRECT_PARAMETERS; loaded++) {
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

  private static void invoke(GeneratorAdapter code, Type owner, String declaration) {
    code.invokeStatic(owner, org.objectweb.asm.commons.Method.getMethod(declaration));
  }
}
