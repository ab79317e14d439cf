package demo;

/** Fills and measures the Java heap. */
public final class Heap {
  private static final int NODE_BYTES = 32; // With compressed references.

  private record Node(Node left, Node right, long value) {}

  private static Node live;

  private Heap() {}

  /** Stands for the rest of an application: small, old objects that every full collection must mark. */
  public static void keepLive(int megabytes) {
    live = tree((megabytes << 20) / NODE_BYTES);
    System.gc();
  }

  public static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static Node tree(int size) {
    return size == 0 ? null : new Node(tree(size / 2), tree((size - 1) / 2), size);
  }
}
