using System.Runtime;
using System.Runtime.InteropServices;
using HeapBridge.Diagnostics;

namespace HeapBridge;

/// <summary>The collector that spans the .NET heap and the Java heap. It needs no help from the program.</summary>
public static unsafe partial class Bridge
{
    // A quiet program settles in three passes. One whose other threads keep making garbage never would.
    private const int MaxPasses = 6;

    private static volatile bool _isStarted;

    /// <summary>The bridge's counters, which are all zero until the JVM has started.</summary>
    public static BridgeStatistics Statistics
    {
        get
        {
            BridgeStatistics statistics = default;
            if (_isStarted)
            {
                ReadStatistics(&statistics);
            }

            return statistics;
        }
    }

    /// <summary>Why a round last failed, or null if none has. A failed round keeps its objects alive.</summary>
    public static string? LastFailure => Statistics.Failures == 0 ? null : Marshal.PtrToStringUTF8(ReadLastFailure());

    /// <summary>
    /// Frees all garbage in both heaps now, and runs its .NET finalizers. One <see cref="GC.Collect()"/> frees
    /// dead cycles too; this also frees what hung behind dead wrappers and finalizers.
    /// </summary>
    /// <exception cref="InvalidOperationException">The JVM is not running, or would not collect.</exception>
    public static void Collect()
    {
        Jvm.RequireStarted();
        long finalizers = -1;
        for (int pass = 0; pass < MaxPasses; pass++)
        {
            (long progress, long started, long finalizersBefore) = (ReadProgress(), ReadFinalizersStarted(), finalizers);
            long javaCollections = Statistics.ForcedJavaCollections;
            GC.Collect();
            GC.WaitForPendingFinalizers();
            finalizers = ReadFinalizersStarted() - started;

            // Some of the runtime's own finalizers run after every full collection, so the count need not reach 0.
            // And the first pass proves nothing: a finalizer that was already running may have held a wrapper.
            if (ReadProgress() == progress && pass > 0 && (finalizers == 0 || finalizers == finalizersBefore))
            {
                if (Statistics.ForcedJavaCollections != javaCollections)
                {
                    return;
                }

                break;
            }
        }

        Native.Check(CollectJava());
    }

    internal static void RequireHook()
    {
        GC.Collect(0); // So that the hooks can be seen to work.
        Native.Check(RequireHooks());
    }

    internal static void Start(nint vm, JvmOptions options)
    {
        var host = new HostOptions
        {
            Collect = &CollectForPacing,
            HeapLimit = GC.GetGCMemoryInfo().TotalAvailableMemoryBytes,
            ReferenceLimit = options.ReferenceLimit ?? 0,
            AlwaysExact = options.Rounds == RoundPolicy.Exact,
        };
        Native.Check(StartHost(vm, &host));
        _isStarted = true;
        BridgeMetrics.Publish();
    }

    [UnmanagedCallersOnly]
    private static void CollectForPacing(int generation)
    {
        // A collection would end the region, and make the program's EndNoGCRegion throw.
        if (GCSettings.LatencyMode != GCLatencyMode.NoGCRegion)
        {
            GC.Collect(generation);
        }
    }

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_require_hooks")]
    private static partial int RequireHooks();

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_start")]
    private static partial int StartHost(nint vm, HostOptions* options);

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_progress")]
    private static partial long ReadProgress();

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_finalizers_started")]
    private static partial long ReadFinalizersStarted();

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_collect_java")]
    private static partial int CollectJava();

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_statistics")]
    private static partial void ReadStatistics(BridgeStatistics* statistics);

    [LibraryImport(Native.Library, EntryPoint = "heapbridge_clr_last_failure")]
    private static partial nint ReadLastFailure();

    private struct HostOptions
    {
        public delegate* unmanaged<int, void> Collect;
        public long HeapLimit;
        public long ReferenceLimit;
        public bool AlwaysExact;
    }
}
