namespace HeapBridge.Tests.Support;

/// <summary>A Java thread that repeats one action until it is disposed, or the action throws.</summary>
internal sealed class JavaLoop(JavaObject loop) : IDisposable
{
    private static readonly JavaClass Class = JavaClass.For("fixtures.Loop");

    /// <summary>How often the action has run. Throws if the action did.</summary>
    public long Turns => loop.Call<long>("turns");

    public static JavaLoop Calling(Action action) => new(Class.New(new Callback(action)));

    public static JavaLoop Collecting(int pauseMilliseconds) =>
        new(Class.Call<JavaObject>("collecting", pauseMilliseconds));

    public static JavaLoop Deflating() => new(Class.Call<JavaObject>("deflating"));

    public static JavaLoop AskingRoots(int count) => new(Class.Call<JavaObject>("askingRoots", count));

    /// <summary>Ends the thread, and throws if the action did.</summary>
    public void Dispose() => loop.Call("finish");
}
