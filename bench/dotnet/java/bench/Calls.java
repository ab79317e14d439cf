package bench;

import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Methods that do next to nothing, so that the call is all there is to time. */
public final class Calls {
  public static Object stored;

  public int one = 1;
  public double total;

  public static int increment(int value) {
    return value + 1;
  }

  public int next(int value) {
    return value + 1;
  }

  /** Not empty, or HotSpot would not call it at all. */
  public void take(int first, long second, double third) {
    total = first + second + third;
  }

  public static Object make() {
    return new Object();
  }

  public static Object fetch() {
    return stored;
  }

  public static int lengthOf(String text) {
    return text.length();
  }

  public static int sizeOf(byte[] bytes) {
    return bytes.length;
  }

  public static List<Integer> ones(int count) {
    return Collections.nCopies(count, 1);
  }

  public static int applyNatively(int times) {
    int value = 0;
    for (int i = 0; i < times; i++) {
      value = bare(value);
    }
    return value;
  }

  private static native int bare(int value);

  public static int applyRepeatedly(IntUnaryOperator operator, int times) {
    int value = 0;
    for (int i = 0; i < times; i++) {
      value = operator.applyAsInt(value);
    }
    return value;
  }
}
