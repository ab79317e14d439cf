package heapbridge.calls;

import heapbridge.Holder;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.Type;

/** What a generated class extends and implements, and so what it inherits. */
record Supertypes(Class<?> superclass, List<Class<?>> interfaces) {
  /** The first name may be that of a class. */
  static Supertypes named(String[] names) throws ClassNotFoundException {
    Class<?> superclass = Object.class;
    Set<Class<?>> interfaces = new LinkedHashSet<>();
    for (int i = 0; i < names.length; i++) {
      Class<?> type = Classes.find(names[i]);
      if (Modifier.isFinal(type.getModifiers()) || type.isSealed()) {
        throw new IllegalArgumentException(names[i] + " is final or sealed, so a JavaPeer cannot extend it");
      } else if (type.isInterface()) {
        interfaces.add(type);
      } else if (i == 0) {
        superclass = type;
      } else {
        throw new IllegalArgumentException(
            names[i] + " is a class. A JavaPeer can extend one class, which comes before its interfaces.");
      }
    }
    return new Supertypes(superclass, List.copyOf(interfaces));
  }

  static Supertypes of(Class<?> generated) {
    return new Supertypes(generated.getSuperclass(), List.of(generated.getInterfaces()));
  }

  List<Class<?>> all() {
    List<Class<?>> all = new ArrayList<>(interfaces);
    all.add(0, superclass);
    return all;
  }

  List<Constructor<?>> constructors() {
    List<Constructor<?>> constructors = new ArrayList<>(List.of(superclass.getDeclaredConstructors()));
    constructors.removeIf(constructor -> !isInherited(constructor));
    return constructors;
  }

  /** The public and protected fields of the superclass that no other field hides. */
  List<Field> fields() {
    Map<String, Field> byName = new TreeMap<>();
    for (Class<?> type = superclass; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        byName.putIfAbsent(field.getName(), field);
      }
    }
    List<Field> fields = new ArrayList<>(byName.values());
    fields.removeIf(field -> !isInherited(field));
    return fields;
  }

  /** The public and protected methods, one for each signature, less those that the compiler added. */
  List<Method> methods() {
    Map<String, Method> bySignature = new TreeMap<>();
    for (Class<?> type = superclass; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (isInherited(method)) {
          bySignature.putIfAbsent(signatureOf(method), method);
        }
      }
    }
    for (Class<?> type : all()) {
      for (Method method : type.getMethods()) {
        if (method.getDeclaringClass().isInterface() && !Modifier.isStatic(method.getModifiers())) {
          String signature = signatureOf(method);
          Method known = bySignature.get(signature);
          bySignature.put(signature, known == null ? method : inherited(known, method));
        }
      }
    }
    List<Method> methods = new ArrayList<>();
    for (Method method : bySignature.values()) {
      if (!isReserved(method) && !forwardsToAnother(method)) {
        methods.add(method);
      }
    }
    return methods;
  }

  /** The direct supertype through which {@code member} is inherited. */
  Class<?> ownerOf(Member member) {
    for (Class<?> type : all()) {
      if (member.getDeclaringClass().isAssignableFrom(type)) {
        return type;
      }
    }
    throw new IllegalArgumentException(member + " is not inherited");
  }

  private static boolean isInherited(Member member) {
    return (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0;
  }

  private static String signatureOf(Method method) {
    return method.getName() + Type.getMethodDescriptor(method);
  }

  /** A class's public method wins, else the subinterface's, else one with a body. */
  private static Method inherited(Method known, Method ofInterface) {
    Class<?> knownOwner = known.getDeclaringClass();
    if (!knownOwner.isInterface()) {
      return Modifier.isPublic(known.getModifiers()) ? known : ofInterface;
    }
    if (knownOwner.isAssignableFrom(ofInterface.getDeclaringClass())) {
      return ofInterface;
    }
    return ofInterface.getDeclaringClass().isAssignableFrom(knownOwner) || known.isDefault()
        ? known
        : ofInterface;
  }

  private static boolean isReserved(Method method) {
    boolean isFinalizer = method.getName().equals("finalize") && method.getParameterCount() == 0;
    Class<?> owner = method.getDeclaringClass();
    return isFinalizer || owner == Holder.class || owner == DotNetHolder.class;
  }

  /**
   * Whether this is a bridge to a method with narrower types. The other kind of bridge only makes a method of
   * a package-private class public, and has to be overridden like any method.
   */
  private static boolean forwardsToAnother(Method method) {
    return method.isBridge()
        && Arrays.stream(method.getDeclaringClass().getDeclaredMethods())
            .anyMatch(other -> !other.isBridge() && narrows(other, method));
  }

  /** Whether {@code method} could override {@code other}, once generics are taken into account. */
  static boolean narrows(Method method, Method other) {
    Class<?>[] parameters = method.getParameterTypes();
    Class<?>[] others = other.getParameterTypes();
    boolean narrows = method.getName().equals(other.getName()) && parameters.length == others.length;
    for (int i = 0; narrows && i < parameters.length; i++) {
      narrows = others[i].isAssignableFrom(parameters[i]);
    }
    return narrows;
  }
}
