package net.dot.jni;

/** .NET for Android supplies this type. The copy here is for compiling and testing, and is not shipped. */
public interface GCUserPeerable {
  void jiAddManagedReference(Object target);

  void jiClearManagedReferences();
}
