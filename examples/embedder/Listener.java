import heapbridge.Holder;

/** The Java half of a toy object that Java can hold. A real one would also have methods that call the host. */
final class Listener implements Holder {
  private Object mirror;

  @Override
  public void heapbridgeMirror(Object target) {
    mirror = target;
  }
}
