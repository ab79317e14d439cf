package heapbridge;

/** The Java half of a host object that Java can call. It has room for one mirrored reference. */
public interface Holder {
  /**
   * Stores {@code target}, which may be null, in a field of this object, and does nothing else: it runs
   * while the host's collector has stopped the host.
   */
  void heapbridgeMirror(Object target);
}
