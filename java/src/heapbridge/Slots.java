package heapbridge;

/**
 * The roots of a bridge's peers, and the loops that edit them in batches, so that a round pays for one JNI
 * call per batch. Native code fills {@link #batch} and then calls one method; one thread does so at a time.
 */
final class Slots {
  private static final int CHUNK_BITS = 12;
  private static final int CHUNK_MASK = (1 << CHUNK_BITS) - 1;
  private static final int NONE = -1;
  private static final int GARBAGE_SIZE = 1 << 16;

  // Chunks never move, so native code can store into one with no lock.
  private final Object[][] chunks;
  private final int[] batch;

  // Given up when the heap is full, so that a round can still make the arrays it needs to free something.
  // At least half a G1 region, since G1 can allocate only in whole free ones.
  private final int reserveSize = (int) Math.min(Math.max(Runtime.getRuntime().maxMemory() / 2048, 1 << 19), 1 << 24);
  private byte[] reserve = new byte[reserveSize];

  private volatile byte[] garbage; // So that the compiler cannot skip making it.

  Slots(int capacity, int[] batch) {
    this.chunks = new Object[capacity >> CHUNK_BITS][];
    this.batch = batch;
    warmUp();
  }

  /** Gets the loops compiled now, so that the first rounds do not interpret them inside the host's pause. */
  private void warmUp() {
    // Three classes, or the compiler would bet on these and have to start again at the first real holder.
    Holder[] holders = {new Blank(), new Blank() {}, new Blank() {}};
    chunk(0);
    for (int pass = 0; pass < 6000; pass++) {
      // Every record names slot 0, which no peer has yet.
      Holder h = holders[pass % holders.length];
      Holder n = pass % 2 == 0 ? h : null;
      root(0, h, n, h, n, h, n, h, n, h, n, h, n);
      batch[1] = NONE;
      batch[2] = pass % 2 == 0 ? 0 : NONE;
      link(1);
      batch[1] = 1;
      makeArrays(1);
      batch[1] = batch[2] = 0;
      link(2);
      unroot(4);
      link(1);
    }
  }

  private static class Blank implements Holder {
    @Override
    public void heapbridgeMirror(Object target) {}
  }

  synchronized Object[] chunk(int number) {
    if (chunks[number] == null) {
      chunks[number] = new Object[1 << CHUNK_BITS];
    }
    return chunks[number];
  }

  /**
   * Roots twelve objects at the slots from {@code batch[at]} on, and returns a bit for each that is not
   * null. They arrive as weak references, so one call both tests and restores them.
   */
  int root(int at, Object a, Object b, Object c, Object d, Object e, Object f,
      Object g, Object h, Object i, Object j, Object k, Object l) {
    return root(at, a) | root(at + 1, b) << 1 | root(at + 2, c) << 2 | root(at + 3, d) << 3
        | root(at + 4, e) << 4 | root(at + 5, f) << 5 | root(at + 6, g) << 6 | root(at + 7, h) << 7
        | root(at + 8, i) << 8 | root(at + 9, j) << 9 | root(at + 10, k) << 10 | root(at + 11, l) << 11;
  }

  private int root(int at, Object object) {
    if (object == null) {
      return 0;
    }
    int slot = batch[at];
    chunks[slot >> CHUNK_BITS][slot & CHUNK_MASK] = object;
    return 1;
  }

  /** The batch holds slots. */
  void unroot(int count) {
    for (int at = 0; at < count; at++) {
      int slot = batch[at];
      chunks[slot >> CHUNK_BITS][slot & CHUNK_MASK] = null;
    }
  }

  /** The batch holds pairs of slot and length. Returns how many arrays there was room for. */
  int makeArrays(int count) {
    int made = 0;
    // G1 can free the reserve and still fail that allocation, for having collected too often.
    int retries = 2;
    while (made < count) {
      try {
        int slot = batch[2 * made];
        Object[] chunk = chunks[slot >> CHUNK_BITS];
        if (chunk == null) {
          chunk = chunk(slot >> CHUNK_BITS);
        }
        chunk[slot & CHUNK_MASK] = new Object[batch[2 * made + 1]];
        made++;
      } catch (OutOfMemoryError full) {
        if (reserve == null && --retries == 0) {
          break;
        }
        reserve = null;
      }
    }
    return made;
  }

  /** Takes the reserve back, if there is plenty of room. */
  void restoreReserve() {
    Runtime runtime = Runtime.getRuntime();
    if (reserve != null || runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() < 4L * reserveSize) {
      return;
    }
    try {
      reserve = new byte[reserveSize];
    } catch (OutOfMemoryError full) {
      // The next collection may leave more.
    }
  }

  /** Makes up to that much garbage, and returns whether there was room for it. */
  boolean makeGarbage(int bytes) {
    try {
      for (int made = 0; made < bytes; made += GARBAGE_SIZE) {
        garbage = new byte[GARBAGE_SIZE];
      }
      return true;
    } catch (OutOfMemoryError full) {
      return false;
    } finally {
      garbage = null;
    }
  }

  /** The batch holds triples: a source slot, an array index or NONE, and a target slot or NONE. */
  void link(int count) {
    for (int at = 0; at < 3 * count; at += 3) {
      Object source = get(batch[at]);
      int element = batch[at + 1];
      if (source == null) {
        continue;
      }
      if (element == NONE) {
        ((Holder) source).heapbridgeMirror(get(batch[at + 2]));
      } else {
        ((Object[]) source)[element] = get(batch[at + 2]);
      }
    }
  }

  private Object get(int slot) {
    Object[] chunk = slot == NONE ? null : chunks[slot >> CHUNK_BITS];
    return chunk == null ? null : chunk[slot & CHUNK_MASK];
  }
}
