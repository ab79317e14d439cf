package bench;

/** A peer as heapbridge shapes it. */
public final class BridgePeer implements heapbridge.Holder {
  private Object mirror;

  @Override
  public void heapbridgeMirror(Object target) {
    mirror = target;
  }
}
