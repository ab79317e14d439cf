package mono.android;

import java.util.ArrayList;
import java.util.List;

/** .NET for Android supplies this type. The copy here is for testing, and is not shipped. */
class GCUserPeer implements IGCUserPeer {
  private final List<Object> targets = new ArrayList<>();

  @Override
  public void monodroidAddReference(Object target) {
    targets.add(target);
  }

  @Override
  public void monodroidClearReferences() {
    targets.clear();
  }
}
