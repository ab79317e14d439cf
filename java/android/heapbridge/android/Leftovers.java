package heapbridge.android;

import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** What a failed round leaves for a later one to put right. It never calls a peer's hashCode or equals. */
final class Leftovers {
  // Several peers may share one Java object, so each pin is counted.
  private static final Map<Object, Integer> pins = new IdentityHashMap<>();
  private static final Set<Identity> uncleared = new HashSet<>();

  private Leftovers() {}

  /** Roots a survivor for which there was no global reference to be had. */
  static void pin(Object peer) {
    Integer count = pins.get(peer);
    pins.put(peer, count == null ? 1 : count + 1);
  }

  static void unpin(Object peer) {
    Integer count = pins.remove(peer);
    if (count != null && count > 1) {
      pins.put(peer, count - 1);
    }
  }

  static void addUncleared(Object peer) {
    uncleared.add(new Identity(peer));
  }

  /** Forgets the peers that still have edges, and returns them, with null for those that have died. */
  static Object[] takeUncleared() {
    Object[] peers = uncleared.toArray();
    for (int i = 0; i < peers.length; i++) {
      peers[i] = ((Identity) peers[i]).get();
    }
    uncleared.clear();
    return peers;
  }

  private static final class Identity extends WeakReference<Object> {
    private final int hash;

    Identity(Object peer) {
      super(peer);
      hash = System.identityHashCode(peer);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Identity && ((Identity) other).get() == get();
    }
  }
}
