package heapbridge.calls;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** The method, constructor or field that a request from C# resolves to. Native code caches the fields. */
final class Target {
  // Keep in step with Operation in target.h.
  private static final int CONSTRUCT = 0;
  private static final int CALL_STATIC = 1;
  private static final int CALL_INSTANCE = 2;
  private static final int GET_STATIC = 3;
  private static final int GET_INSTANCE = 4;
  private static final int SET_STATIC = 5;
  private static final int SET_INSTANCE = 6;
  private static final int CALL_SUPER = 7;

  /** What to do. It may be static where the request was not, since Java lets an instance name such a member. */
  final int operation;

  /** The chosen member, or else its trampoline. */
  final Member member;

  /** The class of {@link #member}, if that is one of the {@link Trampolines}. */
  final Class<?> trampoline;

  /** The class that declares the chosen member. */
  final Class<?> owner;

  final Class<?>[] parameters;

  /** The result's kind, then each parameter's. */
  final byte[] kinds;

  /** Whether the last arguments must be packed into an array. */
  final boolean packs;

  private Target(int operation, Member chosen, Class<?> result, Class<?>[] parameters, boolean packs) {
    this.operation = operation;
    this.parameters = parameters;
    this.packs = packs;
    member = chosen instanceof Method method && Trampolines.isNeededBy(method) ? Trampolines.to(method) : chosen;
    trampoline = member == chosen ? null : member.getDeclaringClass();
    owner = chosen.getDeclaringClass();
    kinds = new byte[parameters.length + 1];
    boolean makesHolder = operation == CONSTRUCT && Kinds.ofInstance(owner) == Kinds.HOLDER;
    kinds[0] = (byte) (makesHolder ? Kinds.HOLDER : Kinds.ofDeclared(result));
    for (int i = 0; i < parameters.length; i++) {
      kinds[i + 1] = (byte) Kinds.ofDeclared(parameters[i]);
    }
  }

  /** {@code receiver} is the class, unless the request is to an instance. Primitives arrive boxed. */
  static Target resolve(int operation, Object receiver, String name, Object[] arguments, boolean[] primitive)
      throws ReflectiveOperationException {
    ArgumentType[] types = new ArgumentType[arguments.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = primitive[i] ? new StaticType(Kinds.unboxed(arguments[i].getClass())) : ArgumentType.of(arguments[i]);
    }
    if (operation == CALL_SUPER) {
      return inherited(Supers.choose(receiver.getClass(), name, types));
    }
    boolean onInstance = operation == CALL_INSTANCE || operation == GET_INSTANCE || operation == SET_INSTANCE;
    Class<?> type = onInstance ? receiver.getClass() : (Class<?>) receiver;
    return switch (operation) {
      case CONSTRUCT -> calling(Overloads.choose("new " + type.getName(), Members.constructors(type), types));
      case CALL_STATIC, CALL_INSTANCE ->
          calling(Overloads.choose(type.getName() + "." + name, Members.methods(type, name, !onInstance), types));
      case GET_STATIC, GET_INSTANCE -> getting(Members.field(type, name, !onInstance));
      default -> setting(Members.field(type, name, !onInstance), types[0]);
    };
  }

  /** By the names of its parameters' types. A null {@code name} asks for a constructor. */
  static Target lookUp(Class<?> type, String name, String[] parameters) throws NoSuchMethodException {
    return calling(
        name == null
            ? Overloads.named("new " + type.getName(), Members.constructors(type), parameters)
            : Overloads.named(type.getName() + "." + name, Members.methods(type, name, false), parameters));
  }

  /** For C#'s messages. */
  String signature() {
    String name = member instanceof Method ? owner.getName() + "." + member.getName() : "new " + owner.getName();
    return name + Members.parameterList(parameters, packs);
  }

  private static Target calling(Overloads.Choice choice) {
    Executable chosen = choice.executable();
    boolean packs = choice.phase() == Overloads.Phase.VARARGS;
    if (chosen instanceof Method method) {
      int operation = Members.isStatic(method) ? CALL_STATIC : CALL_INSTANCE;
      return new Target(operation, method, method.getReturnType(), method.getParameterTypes(), packs);
    }
    return new Target(CONSTRUCT, chosen, Object.class, chosen.getParameterTypes(), packs);
  }

  /** A constructor too is called like a method, since the holder that it is to run on exists already. */
  private static Target inherited(Overloads.Choice choice) {
    Executable chosen = choice.executable();
    boolean packs = choice.phase() == Overloads.Phase.VARARGS;
    return chosen instanceof Method
        ? calling(choice)
        : new Target(CALL_INSTANCE, chosen, void.class, chosen.getParameterTypes(), packs);
  }

  private static Target getting(Field field) {
    int operation = Members.isStatic(field) ? GET_STATIC : GET_INSTANCE;
    return new Target(operation, field, field.getType(), new Class<?>[0], false);
  }

  private static Target setting(Field field, ArgumentType value) throws IllegalAccessException {
    String name = field.getDeclaringClass().getName() + "." + field.getName();
    if (Modifier.isFinal(field.getModifiers())) {
      throw new IllegalAccessException(name + " is final");
    }
    if (!value.fits(field.getType(), true)) {
      throw new IllegalArgumentException(
          value + " cannot be converted to " + field.getType().getTypeName() + ", the type of " + name);
    }
    int operation = Members.isStatic(field) ? SET_STATIC : SET_INSTANCE;
    return new Target(operation, field, void.class, new Class<?>[] {field.getType()}, false);
  }
}
