package mono.android;

/** .NET for Android supplies this type. The copy here is for compiling and testing, and is not shipped. */
public interface IGCUserPeer {
  void monodroidAddReference(Object target);

  void monodroidClearReferences();
}
