using System.Runtime;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Oracle;

/// <summary>Random graphs, changed by one thread between collections of every kind.</summary>
internal static class ReachabilityTests
{
    private const string SmallJava = "-Xmx64m";
    private const string Nursery = DotNetHeap.SmallNursery;

    private static readonly Action[] Collections =
    [
        DotNetHeap.CollectNaturally,
        DotNetHeap.CollectNaturally,
        DotNetHeap.CollectFullyAndNaturally,
        DotNetHeap.CollectInBackground,
        () => GC.Collect(0),
        () => GC.Collect(1),
        () => GC.Collect(1, GCCollectionMode.Forced, blocking: true, compacting: true),
        () => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true),
        JavaHeap.Collect,
        JavaHeap.CollectNaturally,

        // Lets the bridge's thread finish mirroring and unrooting.
        () => Thread.Sleep(2),
    ];

    [Test(Collectors = Collectors.All, Policies = Policies.Both, JvmArguments = SmallJava, Environment = Nursery)]
    [Test(
        Collectors = Collectors.All & ~Collectors.Shenandoah,
        JvmArguments = $"{SmallJava} -XX:+DisableExplicitGC",
        Environment = Nursery)]
    [Test(JvmArguments = $"{SmallJava} -XX:+ExplicitGCInvokesConcurrent", Environment = Nursery)]
    [Test(Policies = Policies.Both, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.Server}")]
    [Test(Jdks = Jdks.V25, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.AdaptiveServer}")]
    [Test(Jdks = Jdks.V17, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.NoBackground}")]
    [Test(Jdks = Jdks.V17, JvmArguments = SmallJava, Environment = $"{Nursery} DOTNET_TieredCompilation=0")]
    [Test(Jdks = Jdks.V25, JvmArguments = SmallJava, Environment = $"{Nursery} DOTNET_HeapVerify=1")]
    public static void SurvivorsEqualPlainReachability()
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();

        // Each configuration explores graphs of its own, and the same ones every time.
        int firstSeed =
            Configuration.Current.ToString().Aggregate(0, (hash, letter) => ((hash * 31) + letter) % 1_000_003);
        (int Kept, int Freed)[] outcomes =
            [.. Enumerable.Range(firstSeed, 4).Select(seed => Explore(seed, doors: seed % 2 == 0))];

        Assert.True(outcomes.Sum(outcome => outcome.Kept) > 50, "The graphs were too dead to prove much.");
        Assert.True(outcomes.Sum(outcome => outcome.Freed) > 50, "The graphs were too alive to prove much.");
        AssertConfiguredCollectorRan();
    }

    [Test(Collectors = Collectors.All, JvmArguments = SmallJava, Environment = Nursery)]
    [Test(Jdks = Jdks.V25, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.Server}")]
    [Test(Jdks = Jdks.V17, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.NoBackground}")]
    public static void GarbageWithoutDoorsDiesWithNoForcedJavaCollection()
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();
        long forced = Bridge.Statistics.ForcedJavaCollections;
        for (int seed = 0; seed < 3; seed++)
        {
            var graph = new ModelledGraph(seed, doors: false);
            for (int step = 0; step < 12; step++)
            {
                graph.Mutate();
                DotNetHeap.CollectNaturally();
            }

            Assert.True(graph.UnreachableCount > 50);
            Wait.Until(() => graph.CountLingering() == 0, $"the garbage of seed {seed} is finalized", () =>
            {
                DotNetHeap.CollectFullyAndNaturally();
                JavaHeap.Collect();
                graph.AssertNothingLost();
            });
            graph.AssertContentsIntact();
        }

        Assert.Equal(forced, Bridge.Statistics.ForcedJavaCollections);
    }

    private static (int Kept, int Freed) Explore(int seed, bool doors)
    {
        var random = new Random(seed);
        var graph = new ModelledGraph(seed, doors);
        (int kept, int freed) = (0, 0);
        try
        {
            for (int step = 1; step <= 24; step++)
            {
                graph.Mutate();
                foreach (Action collect in random.GetItems(Collections, random.Next(4)))
                {
                    collect();
                    graph.AssertNothingLost();
                }

                if (step % 12 == 0)
                {
                    (kept, freed) = (kept + graph.ReachableCount, freed + graph.UnreachableCount);
                    Bridge.Collect();
                    graph.AssertOnlyReachableSurvive();
                }

                if (step % 6 == 0)
                {
                    graph.AssertContentsIntact();
                }
            }

            graph.DropEverything();
            Bridge.Collect();
            graph.AssertOnlyReachableSurvive();
            return (kept, freed);
        }
        catch (Exception failure)
        {
            throw new InvalidOperationException($"Seed {seed}, {(doors ? "with" : "without")} doors.", failure);
        }
    }

    /// <summary>A misspelt setting would silently test the default collector again.</summary>
    private static void AssertConfiguredCollectorRan()
    {
        string settings = Configuration.Current.Environment;
        bool server = settings.Contains(DotNetHeap.AdaptiveServer, StringComparison.Ordinal)
            && Environment.ProcessorCount > 1;
        bool background = !settings.Contains(DotNetHeap.NoBackground, StringComparison.Ordinal);
        Assert.Equal(server, GCSettings.IsServerGC);
        Assert.Equal(background, GC.GetGCMemoryInfo(GCKind.Background).Index > 0);
    }
}
