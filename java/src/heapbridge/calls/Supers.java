package heapbridge.calls;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * What C# reaches through {@code JavaPeer.Super}. A holder class has a private accessor for each member that
 * it inherits, so that using one is an ordinary call, with the usual conversions and with a Java caller.
 */
final class Supers {
  // Keep the first two in step with JavaSuper.cs.
  private static final String GETTER = "get$$";
  private static final String SETTER = "set$$";
  private static final String CALLER = "super$$";

  private Supers() {}

  static void addAccessors(HolderWriter writer, Supertypes supertypes, List<Method> inherited) {
    for (Method method : callable(inherited)) {
      Class<?> owner = supertypes.ownerOf(method);
      String descriptor = Type.getMethodDescriptor(method);
      GeneratorAdapter code = writer.beginAccessor(CALLER + method.getName(), descriptor, method.isVarArgs());
      int opcode = loadOperands(code, method) ? INVOKESPECIAL : INVOKESTATIC;
      code.visitMethodInsn(
          opcode, Type.getInternalName(owner), method.getName(), descriptor, owner.isInterface());
      code.returnValue();
      code.endMethod();
    }
    for (Field field : supertypes.fields()) {
      String type = Type.getDescriptor(field.getType());
      GeneratorAdapter getter = writer.beginAccessor(GETTER + field.getName(), "()" + type, false);
      access(getter, supertypes, field, GETFIELD, GETSTATIC);
      if (!Modifier.isFinal(field.getModifiers())) {
        GeneratorAdapter setter = writer.beginAccessor(SETTER + field.getName(), "(" + type + ")V", false);
        access(setter, supertypes, field, PUTFIELD, PUTSTATIC);
      }
    }
  }

  /** What to call on a holder: an accessor, or for {@code <init>} a constructor of its superclass. */
  static Overloads.Choice choose(Class<?> holderClass, String name, ArgumentType[] arguments)
      throws ReflectiveOperationException {
    Supertypes supertypes = Supertypes.of(holderClass);
    String superclass = supertypes.superclass().getName();
    if (name.equals("<init>")) {
      List<Constructor<?>> constructors = supertypes.constructors();
      if (constructors.isEmpty()) {
        throw new NoSuchMethodException(superclass + " has no public or protected constructor");
      }
      return Overloads.choose("new " + superclass, constructors, arguments);
    }
    if (name.startsWith(GETTER) || name.startsWith(SETTER)) {
      Field field = field(supertypes, name.substring(GETTER.length()), name.startsWith(SETTER));
      Class<?>[] parameters = name.startsWith(SETTER) ? new Class<?>[] {field.getType()} : new Class<?>[0];
      List<Method> accessor = List.of(holderClass.getDeclaredMethod(name, parameters));
      return Overloads.choose("Setting " + field + " to ", accessor, arguments);
    }
    List<Method> methods = callable(supertypes.methods());
    methods.removeIf(method -> !method.getName().equals(name));
    if (methods.isEmpty()) {
      throw new NoSuchMethodException(
          superclass + " has no public or protected method " + name + " that is not abstract");
    }
    Overloads.Choice choice = Overloads.choose(superclass + "." + name, methods, arguments);
    Method accessor = holderClass.getDeclaredMethod(CALLER + name, choice.executable().getParameterTypes());
    return new Overloads.Choice(accessor, choice.phase());
  }

  private static Field field(Supertypes supertypes, String name, boolean isWritten)
      throws ReflectiveOperationException {
    List<Field> fields = supertypes.fields();
    for (Field field : fields) {
      if (field.getName().equals(name)) {
        if (isWritten && Modifier.isFinal(field.getModifiers())) {
          throw new IllegalAccessException(field + " is final");
        }
        return field;
      }
    }
    throw new NoSuchFieldException(
        String.format(
            "%s has no public or protected field %s. It has: %s",
            supertypes.superclass().getName(),
            name,
            fields.isEmpty() ? "none" : fields.stream().map(Field::getName).collect(joining(", "))));
  }

  /** Those with a body, and of those that differ only in their result, the narrowest. */
  private static List<Method> callable(List<Method> methods) {
    Map<List<?>, Method> byParameters = new LinkedHashMap<>();
    for (Method method : methods) {
      List<?> key = List.of(method.getName(), List.of(method.getParameterTypes()));
      Method known = byParameters.get(key);
      boolean isNarrower = known == null || known.getReturnType().isAssignableFrom(method.getReturnType());
      if (isNarrower && !Modifier.isAbstract(method.getModifiers())) {
        byParameters.put(key, method);
      }
    }
    return new ArrayList<>(byParameters.values());
  }

  private static void access(
      GeneratorAdapter code, Supertypes supertypes, Field field, int ofInstance, int ofClass) {
    code.visitFieldInsn(
        loadOperands(code, field) ? ofInstance : ofClass,
        Type.getInternalName(supertypes.superclass()),
        field.getName(),
        Type.getDescriptor(field.getType()));
    code.returnValue();
    code.endMethod();
  }

  /** Returns whether they include {@code this}. */
  private static boolean loadOperands(GeneratorAdapter code, Member member) {
    boolean needsThis = !Modifier.isStatic(member.getModifiers());
    if (needsThis) {
      code.loadThis();
    }
    code.loadArgs();
    return needsThis;
  }
}
