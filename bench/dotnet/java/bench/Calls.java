package bench;

import java.util.function.IntUnaryOperator;

/** Methods that do next to nothing, so that the call is all there is to time. */
public final class Calls {
  public static int increment(int value) {
    return value + 1;
  }

  public int next(int value) {
    return value + 1;
  }

  public static int applyRepeatedly(IntUnaryOperator operator, int times) {
    int value = 0;
    for (int i = 0; i < times; i++) {
      value = operator.applyAsInt(value);
    }
    return value;
  }
}
