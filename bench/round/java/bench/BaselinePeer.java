package bench;

import java.util.ArrayList;

/** A peer as .NET for Android shapes it: mirrored edges go into a list, one call each. */
public final class BaselinePeer implements mono.android.IGCUserPeer {
  private ArrayList<Object> references;

  @Override
  public void monodroidAddReference(Object target) {
    if (references == null) {
      references = new ArrayList<>();
    }
    references.add(target);
  }

  @Override
  public void monodroidClearReferences() {
    if (references != null) {
      references.clear();
    }
  }
}
