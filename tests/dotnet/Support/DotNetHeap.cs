namespace HeapBridge.Tests.Support;

/// <summary>Makes .NET collect in the ways that do not call for an exact round.</summary>
internal static class DotNetHeap
{
    /// <summary>A gen0 budget of 1 MB, which makes natural collections frequent.</summary>
    public const string SmallNursery = "DOTNET_GCgen0size=100000 DOTNET_GCgen0MaxBudget=100000";

    public const string Server = "DOTNET_gcServer=1 DOTNET_GCDynamicAdaptationMode=0";

    /// <summary>Server GC that changes its number of heaps as it goes.</summary>
    public const string AdaptiveServer = "DOTNET_gcServer=1";

    public const string NoBackground = "DOTNET_gcConcurrent=0";

    private const int LargeObjectKilobytes = 512;

    private static readonly List<byte[]> Ballast = [];
    private static readonly byte[]?[] Sink = new byte[1][];

    public static void MakeGarbage(int kilobytes)
    {
        for (int i = 0; i < kilobytes; i++)
        {
            Sink[0] = new byte[1000];
        }
    }

    /// <summary>Allocates until a collection happens, most often of generation 0.</summary>
    public static void CollectNaturally()
    {
        for (int before = GC.CollectionCount(0); GC.CollectionCount(0) == before;)
        {
            MakeGarbage(16);
        }
    }

    /// <summary>Allocates large objects until a collection of generation 2 starts.</summary>
    public static void CollectFullyAndNaturally()
    {
        for (int before = GC.CollectionCount(2); GC.CollectionCount(2) == before;)
        {
            Sink[0] = new byte[LargeObjectKilobytes << 10];
        }
    }

    /// <summary>Starts a background collection, and does not wait for it.</summary>
    public static void CollectInBackground() => GC.Collect(2, GCCollectionMode.Forced, blocking: false);

    /// <summary>.NET collects a tiny heap in the foreground, whatever it is asked.</summary>
    public static void GrowEnoughForBackgroundCollections() =>
        Ballast.AddRange(Enumerable.Range(0, 32).Select(_ => new byte[LargeObjectKilobytes << 10]));

    /// <summary>Moves every reachable object to generation 2, with no full collection.</summary>
    public static void Tenure()
    {
        GC.Collect(1);
        GC.Collect(1);
    }

    /// <summary>Starts a deferred round, and leaves it time to unroot its members.</summary>
    public static void DeferRound()
    {
        long before = Bridge.Statistics.Rounds;
        CollectNaturally();
        Wait.Until(() => Bridge.Statistics.Rounds > before, "a round starts");
        Thread.Sleep(30);
    }
}
