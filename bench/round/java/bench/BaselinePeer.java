package bench;

import java.util.ArrayList;

/** A peer as .NET for Android shapes it: mirrored edges go into a list, one call each. */
public final class BaselinePeer {
  private ArrayList<Object> references;

  public void addReference(Object target) {
    if (references == null) {
      references = new ArrayList<>();
    }
    references.add(target);
  }

  public void clearReferences() {
    if (references != null) {
      references.clear();
    }
  }
}
