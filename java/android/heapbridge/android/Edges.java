package heapbridge.android;

import java.util.ArrayList;
import mono.android.IGCUserPeer;
import net.dot.jni.GCUserPeerable;

/** Adds and clears mirrored edges in batches, so that a round does not pay for a JNI call for each. */
final class Edges {
  private static boolean hasPeerable;

  private Edges() {}

  /**
   * Returns whether these are the interfaces that this class sees, or throws if it sees none.
   *
   * @param peerable null in an app that lacks it
   */
  static boolean open(Class<?> userPeer, Class<?> peerable) {
    hasPeerable = peerable != null;
    if (userPeer != IGCUserPeer.class || hasPeerable && peerable != Peerables.type()) {
      return false;
    }
    warmUp();
    return true;
  }

  /** Just enough for HotSpot's first compiler, so that the first large round is not interpreted. */
  private static void warmUp() {
    Object[] nodes = new Object[13];
    int[] pairs = {0, 1};
    for (int pass = 0; pass < 300; pass++) {
      load(nodes, 0, null, nodes, null, null, null, null, null, null, null, null, null, null);
      add(nodes, pairs, 0, 1);
      clear(nodes[0], null, null, null, null, null, null, null, null, null, null, null);
    }
  }

  /** Stores twelve objects from {@code nodes[at]} on. Null means a component with no peer. */
  static void load(Object[] nodes, int at, Object a, Object b, Object c, Object d, Object e, Object f,
      Object g, Object h, Object i, Object j, Object k, Object l) {
    nodes[at] = a;
    nodes[at + 1] = b;
    nodes[at + 2] = c;
    nodes[at + 3] = d;
    nodes[at + 4] = e;
    nodes[at + 5] = f;
    nodes[at + 6] = g;
    nodes[at + 7] = h;
    nodes[at + 8] = i;
    nodes[at + 9] = j;
    nodes[at + 10] = k;
    nodes[at + 11] = l;
  }

  /**
   * Adds the edges from {@code first} to before {@code end}, each a pair of indices into {@code nodes}. Returns
   * {@code end}, or else the first edge that it did not add. If that is because something was thrown, it is left in
   * the last of the nodes.
   */
  static int add(Object[] nodes, int[] pairs, int first, int end) {
    int edge = first;
    try {
      // In one method, so that the JIT has less to do during a first large round.
      for (; edge < end; edge++) {
        Object source = nodes[pairs[2 * edge]];
        if (source == null) {
          nodes[pairs[2 * edge]] = source = new StandIn();
        }
        Object target = nodes[pairs[2 * edge + 1]];
        if (target == null) {
          nodes[pairs[2 * edge + 1]] = target = new StandIn();
        }
        if (hasPeerable && Peerables.add(source, target)) {
          continue;
        }
        if (!(source instanceof IGCUserPeer)) {
          break;
        }
        ((IGCUserPeer) source).monodroidAddReference(target);
      }
    } catch (Throwable thrown) {
      nodes[nodes.length - 1] = thrown;
    }
    return edge;
  }

  /** Skips those that are null, or have no room for edges. */
  static void clear(Object a, Object b, Object c, Object d, Object e, Object f,
      Object g, Object h, Object i, Object j, Object k, Object l) {
    clear(a);
    clear(b);
    clear(c);
    clear(d);
    clear(e);
    clear(f);
    clear(g);
    clear(h);
    clear(i);
    clear(j);
    clear(k);
    clear(l);
  }

  private static void clear(Object source) {
    if (hasPeerable && Peerables.clear(source)) {
      return;
    }
    if (source instanceof IGCUserPeer) {
      ((IGCUserPeer) source).monodroidClearReferences();
    }
  }

  /** Holds the edges of a component with no peer. The runtime's GCUserPeer is private to its package. */
  @SuppressWarnings("serial")
  private static final class StandIn extends ArrayList<Object> implements IGCUserPeer {
    @Override
    public void monodroidAddReference(Object target) {
      add(target);
    }

    @Override
    public void monodroidClearReferences() {
      clear();
    }
  }

  /** Apart, because ART only interprets a method that names a class which the app lacks. */
  private static final class Peerables {
    static Class<?> type() {
      return GCUserPeerable.class;
    }

    static boolean add(Object source, Object target) {
      if (!(source instanceof GCUserPeerable)) {
        return false;
      }
      ((GCUserPeerable) source).jiAddManagedReference(target);
      return true;
    }

    static boolean clear(Object source) {
      if (!(source instanceof GCUserPeerable)) {
        return false;
      }
      ((GCUserPeerable) source).jiClearManagedReferences();
      return true;
    }
  }
}
