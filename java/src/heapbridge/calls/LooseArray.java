package heapbridge.calls;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** A .NET array, such as a {@code JavaObject[]}, that becomes whichever Java array its elements fit. */
public record LooseArray(Object[] elements) implements StandIn {
  private record Type(Set<ArgumentType> elements) implements ArgumentType {
    @Override
    public boolean fits(Class<?> parameter, boolean boxing) {
      if (!parameter.isArray()) {
        return parameter.isAssignableFrom(Object[].class) && fits(Object[].class, boxing);
      }
      Class<?> component = parameter.getComponentType();
      return (boxing || !component.isPrimitive())
          && elements.stream().allMatch(element -> element.fits(component, boxing));
    }

    @Override
    public Object key() {
      return elements.stream().map(ArgumentType::key).collect(toSet());
    }

    @Override
    public String toString() {
      return elements.stream().map(Object::toString).sorted().collect(joining(", ", "array of {", "}"));
    }
  }

  /** The array for a varargs parameter. A lone argument may be that array already. */
  static Object pack(Class<?> declared, Object[] rest) {
    return rest.length == 1 && ArgumentType.of(rest[0]).fits(declared, true)
        ? StandIn.resolve(rest[0], declared)
        : new LooseArray(rest).heapbridgeAs(declared);
  }

  static void store(Object[] array, int index, StandIn element) {
    array[index] = StandIn.resolve(element, array.getClass().getComponentType());
  }

  @Override
  public ArgumentType heapbridgeType() {
    Set<ArgumentType> types = new HashSet<>();
    for (Object element : elements) {
      types.add(ArgumentType.of(element));
    }
    return new Type(types);
  }

  @Override
  public Object heapbridgeAs(Class<?> declared) {
    Class<?> component = declared.isArray() ? declared.getComponentType() : Object.class;
    Object array = Array.newInstance(component, elements.length);
    if (array instanceof Object[] references) {
      Arrays.setAll(references, i -> StandIn.resolve(elements[i], component));
    } else {
      for (int i = 0; i < elements.length; i++) {
        Array.set(array, i, StandIn.resolve(elements[i], component));
      }
    }
    return array;
  }
}
