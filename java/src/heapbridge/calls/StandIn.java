package heapbridge.calls;

/**
 * Takes the place of a .NET value whose Java form depends on where it goes, such as an array of wrappers. It is
 * swapped for the real thing once the overload has been chosen, so the program's Java code never sees one.
 */
public interface StandIn {
  ArgumentType heapbridgeType();

  /** The value as a {@code declared}, which its type fits. */
  Object heapbridgeAs(Class<?> declared);

  /** What to pass for {@code value}, which need not be a stand-in, where Java declares a {@code declared}. */
  static Object resolve(Object value, Class<?> declared) {
    ArgumentType type = ArgumentType.of(value);
    if (!type.fits(declared, true)) {
      throw new IllegalArgumentException(type + " cannot be converted to " + declared.getTypeName());
    }
    return value instanceof StandIn standIn ? standIn.heapbridgeAs(declared) : value;
  }

  /** For an argument. If it does not fit, this returns the stand-in itself, and native code reports that. */
  static Object resolveIfFits(StandIn standIn, Class<?> declared) {
    return standIn.heapbridgeType().fits(declared, true) ? standIn.heapbridgeAs(declared) : standIn;
  }
}
