package heapbridge.calls;

import java.io.ObjectInputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Gives the JDK methods that ask who called them, such as {@code Class.forName}, a caller in the application's
 * class loader. A call through JNI has no caller, or in a callback has one on the boot class path.
 */
final class Trampolines {
  /** Holds only the JDK's methods, so it keeps no class loader alive. */
  private static final Map<Method, Method> made = new HashMap<>();

  private Trampolines() {}

  static boolean isNeededBy(Method method) {
    Class<?> owner = method.getDeclaringClass();
    ClassLoader loader = owner.getClassLoader();
    boolean isJdk = loader == null || loader == ClassLoader.getPlatformClassLoader();
    // Unlike JNI, a trampoline is subject to access checks.
    boolean isAccessible =
        Modifier.isPublic(owner.getModifiers()) && owner.getModule().isExported(owner.getPackageName());
    return isJdk && isAccessible && (isCallerSensitive(method) || searchesTheStack(method));
  }

  /** A static method that calls {@code method}. It takes the same arguments, then the receiver or null. */
  static synchronized Method to(Method method) {
    Method trampoline = made.get(method);
    if (trampoline == null) {
      byte[] classFile = write("heapbridge/trampolines/Caller" + made.size(), method);
      trampoline = define(ClassLoader.getSystemClassLoader(), classFile).getDeclaredMethods()[0];
      made.put(method, trampoline);
    }
    return trampoline;
  }

  private static boolean isCallerSensitive(Method method) {
    for (Annotation annotation : method.getDeclaredAnnotations()) {
      if (annotation.annotationType().getName().equals("jdk.internal.reflect.CallerSensitive")) {
        return true;
      }
    }
    return false;
  }

  /** Deserialization has no annotation, but takes its class loader from the nearest application frame. */
  private static boolean searchesTheStack(Method method) {
    return method.getDeclaringClass() == ObjectInputStream.class
        && (method.getName().equals("readObject") || method.getName().equals("readUnshared"));
  }

  private static byte[] write(String name, Method method) {
    Class<?> owner = method.getDeclaringClass();
    Type[] parameters = Type.getArgumentTypes(method);
    Type[] withReceiver = Arrays.copyOf(parameters, parameters.length + 1);
    withReceiver[parameters.length] = Type.getType(owner);
    Type result = Type.getReturnType(method);

    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, name, null, "java/lang/Object", null);
    MethodVisitor code =
        writer.visitMethod(
            Opcodes.ACC_STATIC, method.getName(), Type.getMethodDescriptor(result, withReceiver), null, null);
    int invoke = Opcodes.INVOKESTATIC;
    if (!Modifier.isStatic(method.getModifiers())) {
      invoke = owner.isInterface() ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
      code.visitVarInsn(Opcodes.ALOAD, Arrays.stream(parameters).mapToInt(Type::getSize).sum());
    }
    int slot = 0;
    for (Type parameter : parameters) {
      code.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), slot);
      slot += parameter.getSize();
    }
    code.visitMethodInsn(
        invoke, Type.getInternalName(owner), method.getName(), Type.getMethodDescriptor(method),
        owner.isInterface());
    code.visitInsn(result.getOpcode(Opcodes.IRETURN));
    code.visitMaxs(0, 0);
    return writer.toByteArray();
  }

  /**
   * Only JNI can add a class to another's loader. A child loader would not do: {@code System.loadLibrary}
   * binds a library to the caller's own.
   */
  static native Class<?> define(ClassLoader loader, byte[] classFile);
}
