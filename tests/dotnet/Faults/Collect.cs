using System.Runtime;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Faults;

/// <summary>Each kind of .NET collection. All return once the bridge's thread has done its part.</summary>
internal static class Collect
{
    /// <summary>Otherwise .NET may answer any request with a background collection, which outlasts it.</summary>
    public static void InBackgroundOnlyOnRequest() => GCSettings.LatencyMode = GCLatencyMode.Batch;

    public static void Gen0() => GC.Collect(0);

    public static void Gen1() => GC.Collect(1);

    public static void Exactly() => GC.Collect();

    /// <summary>With a deferred round. It blocks only where background collections are turned off.</summary>
    public static void Gen2()
    {
        GCKind kind = IsConcurrent ? GCKind.Background : GCKind.FullBlocking;
        long before = GC.GetGCMemoryInfo(kind).Index;
        GCSettings.LatencyMode = GCLatencyMode.Interactive;
        DotNetHeap.CollectInBackground();
        Wait.Until(() => GC.GetGCMemoryInfo(kind).Index > before, $"a {kind} collection ends");
        InBackgroundOnlyOnRequest();
        Gen0(); // A blocking collection waits for the bridge's thread.
    }

    private static bool IsConcurrent => Environment.GetEnvironmentVariable("DOTNET_gcConcurrent") != "0";
}
