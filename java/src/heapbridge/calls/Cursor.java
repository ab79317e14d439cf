package heapbridge.calls;

import java.lang.reflect.Array;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;

/** The Java half of a C# {@code foreach}. It never reads ahead: iterators may block, or reuse their elements. */
public final class Cursor {
  private final Iterator<?> iterator;
  private Map.Entry<?, ?> entry;

  private Cursor(Iterator<?> iterator) {
    this.iterator = iterator;
  }

  /** Null if {@code source} has no elements to go through. */
  public static Cursor overElements(Object source) {
    if (source instanceof Iterable<?> iterable) {
      return new Cursor(iterable.iterator());
    } else if (source instanceof Iterator<?> iterator) {
      return new Cursor(iterator);
    } else if (source instanceof Enumeration<?> enumeration) {
      return new Cursor(enumeration.asIterator());
    } else if (source instanceof BaseStream<?, ?> stream) {
      return new Cursor(stream.iterator());
    } else if (source.getClass().isArray()) {
      return new Cursor(IntStream.range(0, Array.getLength(source)).mapToObj(i -> Array.get(source, i)).iterator());
    }
    return null;
  }

  /** Null if {@code source} is not a map. */
  public static Cursor overEntries(Object source) {
    return source instanceof Map<?, ?> map ? new Cursor(map.entrySet().iterator()) : null;
  }

  public boolean hasNext() {
    return iterator.hasNext();
  }

  public Object next() {
    return iterator.next();
  }

  /** Moves to the next entry, which so needs no wrapper. */
  public Object nextKey() {
    entry = (Map.Entry<?, ?>) iterator.next();
    return entry.getKey();
  }

  public Object value() {
    return entry.getValue();
  }
}
