using HeapBridge;

namespace Demo;

/// <summary>
/// A UI's frame loop. Each frame makes 20 listener cycles, shows one of them, allocates in both heaps, and takes a
/// click on each of the 500 listeners that only the Java window holds.
/// </summary>
internal sealed class FrameWorkload
{
    private const int CyclesPerFrame = 20;
    private const int ShownButtons = 500;
    private const int DotnetBytesPerFrame = 1024 * 1024;
    private const int JavaBytesPerFrame = 512 * 1024;
    private const int ClicksPerFocusChange = 997;

    // A static root that listeners write to, so that .NET regains objects which it had left to Java.
    private static readonly Queue<(JavaObject Button, int Id)> RecentlyFocused = new();

    private readonly JavaObject _window = JavaClass.For("demo.Window").New(ShownButtons);
    private int _nextId;
    private long _clicks;

    public static Timings Run(RoundPolicy policy, int liveJavaMegabytes, int frames)
    {
        StartJvm(policy, liveJavaMegabytes);
        var workload = new FrameWorkload();
        Listener.Clicked += workload.OnClicked;
        workload.DrawFrame(); // Loads classes and compiles methods: not what we are timing.
        return Timings.Measure(frames, workload.DrawFrame);
    }

    public static void StartJvm(RoundPolicy policy, int liveJavaMegabytes)
    {
        Jvm.Start(new JvmOptions
        {
            ClassPath = [Path.Combine(AppContext.BaseDirectory, "java")],
            Arguments = ["-XX:+UseG1GC", "-Xms512m", "-Xmx512m"],
            Rounds = policy,
        });
        JavaClass.For("demo.Heap").Call("keepLive", liveJavaMegabytes);
    }

    private void DrawFrame()
    {
        for (int i = 0; i < CyclesPerFrame; i++)
        {
            var listener = Listener.OnNewButton(_nextId++, dotnetBytes: 64, javaBytes: 64);
            if (i == 0)
            {
                _window.Call("show", listener.Button);
            }
        }

        Garbage.Make(DotnetBytesPerFrame);
        _window.Call("paint", JavaBytesPerFrame);

        long clicksBefore = _clicks;
        if (_window.Call<int>("clickAll") != _clicks - clicksBefore)
        {
            throw new InvalidOperationException("A listener missed its click.");
        }
    }

    private void OnClicked(Listener listener)
    {
        if (++_clicks % ClicksPerFocusChange != 0)
        {
            return;
        }

        RecentlyFocused.Enqueue((listener.Button, listener.Id));
        if (RecentlyFocused.Count > 50)
        {
            (JavaObject button, int id) = RecentlyFocused.Dequeue();
            if (button.Call<int>("id") != id)
            {
                throw new InvalidOperationException($"Button {id} has become another object.");
            }
        }
    }
}
