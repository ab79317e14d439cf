package heapbridge.calls;

import heapbridge.Holder;

/** The Java half of a C# {@code JavaPeer}. */
public interface DotNetHolder extends Holder {
  /** The peer's handle, from the field of the same name. */
  long heapbridgeHandle();
}
