using System.Runtime.InteropServices;
using HeapBridge;

namespace Demo;

/// <param name="PeakBytes">The most that both heaps held together, in each batch of dialogs.</param>
/// <param name="CollectedBytes">What they held at the end, after a full collection.</param>
/// <param name="IntactListeners">How many listeners then answered a click with all their state.</param>
internal sealed record MemoryReport(long[] PeakBytes, long CollectedBytes, int IntactListeners);

/// <summary>Opens dialogs and forgets them, all but a few that a Java window keeps.</summary>
internal static class DialogWorkload
{
    public const int Batches = 8;
    public const int DialogsPerBatch = 6_000;
    public const int KeptDialogs = 100;
    public const int DotnetBytes = 16 * 1024;
    public const int JavaBytes = 4 * 1024;

    private const int Dialogs = Batches * DialogsPerBatch;

    public static MemoryReport Run(bool withStrongHandles)
    {
        Jvm.Start(new JvmOptions
        {
            ClassPath = [Path.Combine(AppContext.BaseDirectory, "java")],
            Arguments = ["-Xmx512m", "-Xmn32m"],
        });
        JavaObject window = JavaClass.For("demo.Window").New(KeptDialogs);
        JavaClass javaHeap = JavaClass.For("demo.Heap");
        long UsedBytes() => GC.GetTotalMemory(forceFullCollection: false) + javaHeap.Call<long>("usedBytes");

        long[] peakBytes = new long[Batches];
        for (int id = 0; id < Dialogs; id++)
        {
            var listener = Listener.OnNewButton(id, DotnetBytes, JavaBytes);
            if (withStrongHandles)
            {
                // A library with no bridge cannot tell when Java is done with a listener, so it roots them all.
                _ = GCHandle.Alloc(listener);
            }

            if (id % (Dialogs / KeptDialogs) == 0)
            {
                window.Call("show", listener.Button);
            }

            ref long peak = ref peakBytes[id / DialogsPerBatch];
            peak = Math.Max(peak, UsedBytes());
        }

        Bridge.Collect();
        return new MemoryReport(peakBytes, UsedBytes(), CountIntactListeners(window));
    }

    private static int CountIntactListeners(JavaObject window)
    {
        int intact = 0;
        Listener.Clicked += listener => intact += listener.Button.Call<int>("id") == listener.Id ? 1 : 0;
        window.Call<int>("clickAll");
        return intact;
    }
}
