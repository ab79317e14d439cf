package heapbridge.calls;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** The copy of a .NET array of references that a call is given. Afterwards, it tells C# what the call changed. */
public final class LentArray implements StandIn {
  /** What an array of references held, and if Java declares its elements as arrays, what they held. */
  private record Snapshot(Object[] elements, Object[] contents) {}

  private final Object value;
  private Object[] passed = {};
  private Snapshot before;

  /** The value comes in an array of one, as a {@link Cast}'s does. */
  public LentArray(Object[] value) {
    this.value = value[0];
  }

  public LentArray(String[] strings) {
    value = strings;
  }

  @Override
  public ArgumentType heapbridgeType() {
    return ArgumentType.of(value);
  }

  @Override
  public Object heapbridgeAs(Class<?> declared) {
    Object resolved = value instanceof StandIn standIn ? standIn.heapbridgeAs(declared) : value;
    if (resolved instanceof Object[] references) {
      before = (Snapshot) snapshotOf(references, references.getClass());
      passed = references;
    }
    return resolved;
  }

  /** The index of each element that was replaced, and the complement of that of each row that was written to. */
  public int[] changes() {
    int[] changes = new int[0];
    int count = 0;
    for (int i = 0; i < passed.length; i++) {
      if (hasChanged(before, passed, i)) {
        changes = count < changes.length ? changes : Arrays.copyOf(changes, passed.length);
        changes[count++] = passed[i] == before.elements[i] ? ~i : i;
      }
    }
    return Arrays.copyOf(changes, count);
  }

  public Object get(int index) {
    return passed[index];
  }

  /** Goes only as deep as {@code type} does, since an array may contain itself. */
  private static Object snapshotOf(Object array, Class<?> type) {
    if (array instanceof Object[] references) {
      Object[] elements = references.clone();
      Class<?> row = type.getComponentType();
      return new Snapshot(
          elements, row.isArray() ? Arrays.stream(elements).map(each -> snapshotOf(each, row)).toArray() : null);
    }
    if (array == null) {
      return null;
    }
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  private static boolean hasChanged(Snapshot before, Object[] array, int index) {
    Object element = array[index];
    if (element != before.elements[index]) {
      return true;
    }
    if (before.contents == null) {
      return false;
    }
    return before.contents[index] instanceof Snapshot row
        ? IntStream.range(0, row.elements.length).anyMatch(i -> hasChanged(row, (Object[]) element, i))
        : !Objects.deepEquals(before.contents[index], element);
  }
}
