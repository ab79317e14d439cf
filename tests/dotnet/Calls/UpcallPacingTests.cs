namespace HeapBridge.Tests.Calls;

internal static class UpcallPacingTests
{
    // Only dead wrappers hold the buffers, and .NET allocates too little to collect of its own accord.
    [Test(JvmArguments = "-Xmx128m", Collectors = Collectors.G1 | Collectors.Serial)]
    public static void DroppedArgumentsDoNotFillTheJavaHeap()
    {
        var sink = new Sink();
        Java.Callbacks.Call("feed", sink, 1000, 4_000_000);
        Assert.Equal(1000, sink.Count);
    }

    private sealed class Sink() : JavaPeer("java.util.function.Consumer")
    {
        public int Count { get; private set; }

        public void Accept(JavaObject _) => Count++;
    }
}
