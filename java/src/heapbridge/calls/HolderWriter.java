package heapbridge.calls;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Writes a holder's class file. */
final class HolderWriter {
  /** Which side makes the instances. */
  enum Creator {
    /** The class has no constructor. Native code allocates it, and C# then runs the superclass's. */
    DOT_NET,
    /** Its constructors make the .NET half, through an {@link Activation}. */
    JAVA
  }

  // holders.cpp sets these two.
  private static final String HANDLE = "heapbridgeHandle";
  private static final String ORIGINAL = "heapbridgeOriginal";

  private static final String MIRROR = "heapbridgeMirror";
  private static final String ACTIVATION = "heapbridgeActivation";
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type ACTIVATION_TYPE = Type.getType(Activation.class);

  // No method branches, so there are no stack map frames to compute.
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private final Type self;
  private final String superclass;

  HolderWriter(String name, Supertypes supertypes, Creator creator) {
    self = Type.getObjectType(name.replace('.', '/'));
    superclass = Type.getInternalName(supertypes.superclass());
    Set<String> implemented = new LinkedHashSet<>();
    for (Class<?> type : supertypes.interfaces()) {
      implemented.add(Type.getInternalName(type));
    }
    implemented.add(Type.getInternalName(DotNetHolder.class));
    int access = ACC_PUBLIC | ACC_FINAL | ACC_SUPER;
    writer.visit(V17, access, self.getInternalName(), null, superclass, implemented.toArray(new String[0]));

    addField(MIRROR, OBJECT);
    GeneratorAdapter setter = begin(ACC_PUBLIC, MIRROR, "(Ljava/lang/Object;)V");
    setter.loadThis();
    setter.loadArg(0);
    setter.putField(self, MIRROR, OBJECT);
    setter.returnValue();
    setter.endMethod();

    addHandle(supertypes, creator);
  }

  /** Makes {@code method} call the C# method with this index. */
  void addUpcall(Method method, int dotNetMethod) {
    GeneratorAdapter code = beginOverride(method);
    code.loadThis();
    loadHandle(code);
    UpcallWriter.write(code, method, dotNetMethod);
  }

  void addFailure(Method method, String message) {
    GeneratorAdapter code = beginOverride(method);
    code.throwException(Type.getType(AbstractMethodError.class), message);
    code.endMethod();
  }

  /**
   * Adds a constructor that runs {@code inherited}, with all of its arguments or none, and gives them to the
   * C# constructor with this index.
   */
  void addConstructor(Class<?>[] parameters, Constructor<?> inherited, int dotNetConstructor) {
    boolean forwards = inherited.getParameterCount() != 0;
    Type[] types = Arrays.stream(parameters).map(Type::getType).toArray(Type[]::new);
    int access = ACC_PUBLIC | (inherited.isVarArgs() ? ACC_VARARGS : 0);
    GeneratorAdapter code = begin(access, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, types));

    // Before the superclass's constructor, which may call a method that C# answers.
    code.loadThis();
    code.push(self.getClassName());
    code.push(dotNetConstructor);
    code.loadArgArray();
    code.push(forwards);
    UpcallWriter.invoke(
        code, ACTIVATION_TYPE, "heapbridge.calls.Activation begin(String, int, Object[], boolean)");
    code.putField(self, ACTIVATION, ACTIVATION_TYPE);

    code.loadThis();
    code.loadArgs(0, inherited.getParameterCount());
    String descriptor = Type.getConstructorDescriptor(inherited);
    code.visitMethodInsn(INVOKESPECIAL, superclass, "<init>", descriptor, false);

    loadHandle(code);
    code.pop2();
    code.returnValue();
    code.endMethod();
  }

  /** Begins a method that only native code can call. */
  GeneratorAdapter beginAccessor(String name, String descriptor, boolean isVarArgs) {
    return begin(ACC_PRIVATE | ACC_SYNTHETIC | (isVarArgs ? ACC_VARARGS : 0), name, descriptor);
  }

  byte[] finish() {
    writer.visitEnd();
    return writer.toByteArray();
  }

  private void addHandle(Supertypes supertypes, Creator creator) {
    GeneratorAdapter code = begin(ACC_PUBLIC, HANDLE, "()J");
    if (creator == Creator.JAVA) {
      code.loadThis();
      addAndLoadField(code, ACTIVATION, ACTIVATION_TYPE);
      UpcallWriter.invoke(code, ACTIVATION_TYPE, "long handleOf(Object, heapbridge.calls.Activation)");
    } else if (supertypes.all().stream().anyMatch(Cloneable.class::isAssignableFrom)) {
      code.loadThis();
      addAndLoadField(code, ORIGINAL, OBJECT);
      addAndLoadField(code, HANDLE, Type.LONG_TYPE);
      UpcallWriter.invoke(code, Type.getType(Upcalls.class), "long handleUnlessCopied(Object, Object, long)");
    } else {
      addAndLoadField(code, HANDLE, Type.LONG_TYPE);
    }
    code.returnValue();
    code.endMethod();
  }

  /** Transient, so that a deserialized copy cannot pass for the peer. */
  private void addField(String name, Type type) {
    writer.visitField(ACC_PRIVATE | ACC_TRANSIENT | ACC_SYNTHETIC, name, type.getDescriptor(), null, null);
  }

  private void addAndLoadField(GeneratorAdapter code, String name, Type type) {
    addField(name, type);
    code.loadThis();
    code.getField(self, name, type);
  }

  private void loadHandle(GeneratorAdapter code) {
    code.loadThis();
    code.invokeVirtual(self, new org.objectweb.asm.commons.Method(HANDLE, "()J"));
  }

  private GeneratorAdapter beginOverride(Method method) {
    int access = method.getModifiers() & (ACC_PUBLIC | ACC_PROTECTED | ACC_VARARGS);
    return begin(access, method.getName(), Type.getMethodDescriptor(method));
  }

  private GeneratorAdapter begin(int access, String name, String descriptor) {
    return new GeneratorAdapter(
        writer.visitMethod(access, name, descriptor, null, null), access, name, descriptor);
  }
}
