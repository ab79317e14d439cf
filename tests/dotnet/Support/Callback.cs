namespace HeapBridge.Tests.Support;

internal sealed class Callback(Action action) : JavaPeer("java.lang.Runnable")
{
    public void Run() => action();
}
