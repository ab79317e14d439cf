package heapbridge.calls;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** The subclass of {@link Lambda} for one functional interface. It serves every type of delegate. */
final class LambdaClass {
  /** A delegate's holder lists Invoke first. */
  private static final int INVOKE = 0;

  private static final Type LAMBDA = Type.getType(Lambda.class);
  private static final Type FUNCTION = Type.getType(DotNetFunction.class);

  private static final ClassValue<LambdaClass> known =
      new ClassValue<>() {
        @Override
        protected LambdaClass computeValue(Class<?> type) {
          return new LambdaClass(type);
        }
      };

  /** The method that a lambda implements, or null if the type is not a functional interface. */
  final Method method;

  private final Class<?> type;

  /** More than one if a subinterface has declared {@link #method} again, with narrower types. */
  private final List<Method> abstractMethods = new ArrayList<>();

  /** Made when first needed: many interfaces are only ever considered as overloads. */
  private volatile Lambda prototype;

  private LambdaClass(Class<?> type) {
    this.type = type;
    if (type.isInterface() && !type.isSealed() && !type.isAnnotation()) {
      abstractMethods.addAll(new Supertypes(Object.class, List.of(type)).methods());
      abstractMethods.removeIf(each -> !Modifier.isAbstract(each.getModifiers()));
    }
    Method narrowest = null;
    for (Method each : abstractMethods) {
      if (abstractMethods.stream().allMatch(other -> Supertypes.narrows(each, other))) {
        narrowest = each;
      }
    }
    method = narrowest;
  }

  static LambdaClass of(Class<?> type) {
    return known.get(type);
  }

  Lambda instantiate(DotNetFunction function) {
    Lambda made = prototype;
    return (made != null ? made : define()).heapbridgeFor(function);
  }

  private synchronized Lambda define() {
    if (prototype == null) {
      try {
        Class<?> generated = GeneratedClasses.defineBeside(write(), type);
        prototype = (Lambda) generated.getConstructor(DotNetFunction.class).newInstance((Object) null);
      } catch (ReflectiveOperationException failure) {
        throw new IllegalArgumentException("A C# delegate cannot implement " + type.getName(), failure);
      }
    }
    return prototype;
  }

  private byte[] write() {
    String name = GeneratedClasses.newName(type.getSimpleName() + "Lambda", List.of(type)).replace('.', '/');
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] implemented = {Type.getInternalName(type)};
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, name, null, LAMBDA.getInternalName(), implemented);
    Type self = Type.getObjectType(name);

    var constructor = new org.objectweb.asm.commons.Method("<init>", Type.VOID_TYPE, new Type[] {FUNCTION});
    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, constructor, null, null, writer);
    code.loadThis();
    code.loadArgs();
    code.invokeConstructor(LAMBDA, constructor);
    code.returnValue();
    code.endMethod();

    var factory = new org.objectweb.asm.commons.Method("heapbridgeFor", LAMBDA, new Type[] {FUNCTION});
    code = new GeneratorAdapter(Modifier.PROTECTED, factory, null, null, writer);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
    code.endMethod();

    for (Method each : abstractMethods) {
      int access = ACC_PUBLIC | (each.getModifiers() & ACC_VARARGS);
      var signature = org.objectweb.asm.commons.Method.getMethod(each);
      code = new GeneratorAdapter(access, signature, null, null, writer);
      code.loadThis();
      code.getField(LAMBDA, "function", FUNCTION);
      code.loadThis();
      code.getField(LAMBDA, "handle", Type.LONG_TYPE);
      UpcallWriter.write(code, each, INVOKE);
    }
    writer.visitEnd();
    return writer.toByteArray();
  }
}
