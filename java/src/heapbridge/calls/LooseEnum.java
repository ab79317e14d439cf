package heapbridge.calls;

/** A member of a C# enum, which stands for the constant of the same name in any Java enum. */
public record LooseEnum(String name) implements StandIn, ArgumentType {
  /**
   * Which of {@code names} means {@code name}: itself, or else the only one that differs just in case and
   * underscores. Returns -1 if there is none.
   */
  private static int indexOf(String name, String[] names) {
    String letters = name.replace("_", "");
    int found = -1;
    int alike = 0;
    for (int i = 0; i < names.length; i++) {
      if (names[i].equals(name)) {
        return i;
      }
      if (names[i].replace("_", "").equalsIgnoreCase(letters)) {
        found = i;
        alike++;
      }
    }
    return alike == 1 ? found : -1;
  }

  /** For the way back: which of a C# enum's {@code names} means {@code value}, or -1. */
  public static int match(Object value, String[] names) {
    return value instanceof Enum<?> constant ? indexOf(constant.name(), names) : -1;
  }

  @Override
  public ArgumentType heapbridgeType() {
    return this;
  }

  @Override
  public boolean fits(Class<?> parameter, boolean boxing) {
    return parameter.isEnum() && heapbridgeAs(parameter) != null;
  }

  @Override
  public Object heapbridgeAs(Class<?> declared) {
    Object[] constants = declared.getEnumConstants();
    String[] names = new String[constants.length];
    for (int i = 0; i < names.length; i++) {
      names[i] = ((Enum<?>) constants[i]).name();
    }
    int index = indexOf(name, names);
    return index < 0 ? null : constants[index];
  }

  @Override
  public String toString() {
    return "enum constant " + name;
  }
}
