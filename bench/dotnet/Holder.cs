namespace HeapBridge.Benchmarks;

/// <summary>The least that a holder can be: one reference, and one method for Java to call.</summary>
internal sealed class Holder(object? target = null) : JavaPeer("java.util.function.IntUnaryOperator")
{
    public object? Target => target;

    public int ApplyAsInt(int value) => value + 1;
}
