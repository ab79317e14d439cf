using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Oracle;

/// <summary>
/// Random graphs that threads change while both runtimes collect. Seeds fix the choices, not the interleaving.
/// </summary>
internal static class ConcurrentReachabilityTests
{
    private const string SmallJava = "-Xmx128m -Xmn8m";
    private const string Nursery = DotNetHeap.SmallNursery;

    [Test(Collectors = Collectors.All, JvmArguments = SmallJava, Environment = Nursery)]
    [Test(Jdks = Jdks.V25, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.Server}")]
    [Test(Jdks = Jdks.V17, Policies = Policies.Exact, JvmArguments = SmallJava, Environment = Nursery)]
    public static void MutatorsLoseNothingToNaturalCollections() => Mutate(doors: false, () => Thread.Sleep(5));

    [Test(Collectors = Collectors.G1 | Collectors.Z, JvmArguments = SmallJava, Environment = Nursery)]
    [Test(Jdks = Jdks.V17, JvmArguments = SmallJava, Environment = $"{Nursery} {DotNetHeap.AdaptiveServer}")]
    public static void MutatorsThatReadWeakReferencesAndTablesLoseNothing() =>
        Mutate(doors: true, () => Thread.Sleep(5));

    [Test(Collectors = Collectors.All, JvmArguments = SmallJava, Environment = Nursery)]
    [Test(
        JvmArguments = $"{SmallJava} -XX:+ExplicitGCInvokesConcurrent",
        Environment = $"{Nursery} {DotNetHeap.Server}")]
    [Test(Jdks = Jdks.V25, Policies = Policies.Exact, JvmArguments = SmallJava, Environment = Nursery)]
    public static void MutatorsLoseNothingWhileBothRuntimesAreForcedToCollect()
    {
        Action[] collections =
        [
            DotNetHeap.CollectInBackground,
            DotNetHeap.CollectInBackground,
            () => GC.Collect(1),
            () => GC.Collect(1),
            GC.Collect,
        ];
        var random = new Random(1);
        using JavaLoop collector = JavaLoop.Collecting(pauseMilliseconds: 20);
        Mutate(doors: true, () =>
        {
            Thread.Sleep(20);
            collections[random.Next(collections.Length)]();
        });
        Assert.True(collector.Turns > 0);
    }

    /// <summary>Each thread has a graph to itself, so a model can say what must be alive at every step.</summary>
    [Test(Collectors = Collectors.G1 | Collectors.Z, JvmArguments = SmallJava, Environment = Nursery)]
    public static void ModelledGraphsOnThreadsOfBothRuntimesLoseNothing()
    {
        ModelledGraph[] graphs = [new(seed: 1, doors: false), new(seed: 2, doors: true), new(seed: 3, doors: false)];
        using (JavaLoop.Collecting(pauseMilliseconds: 30))
        using (var first = new Loop(() => Step(graphs[0])))
        using (var second = new Loop(() => Step(graphs[1])))
        using (JavaLoop third = JavaLoop.Calling(() => Step(graphs[2])))
        {
            Wait.Until(
                () => Math.Min(Math.Min(first.Turns, second.Turns), third.Turns) >= 100,
                "every thread has done its share");
        }

        Bridge.Collect();
        foreach (ModelledGraph graph in graphs)
        {
            graph.AssertOnlyReachableSurvive();
            graph.AssertContentsIntact();
        }

        static void Step(ModelledGraph graph)
        {
            graph.Mutate();
            DotNetHeap.MakeGarbage(256);
            JavaHeap.MakeGarbage(256);
            graph.AssertNothingLost();
        }
    }

    private static void Mutate(bool doors, Action meanwhile)
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();
        var graph = new SharedGraph(doors);
        long javaCollections = JavaHeap.Collections;
        using (Loop first = graph.StartDotNetMutator(seed: 1))
        using (Loop second = graph.StartDotNetMutator(seed: 2))
        using (JavaLoop third = graph.StartJavaMutator(seed: 3))
        {
            Wait.Until(
                () => first.Turns + second.Turns > 25_000 && third.Turns > 5000
                    && Bridge.Statistics is { Rounds: > 40, FreedHolders: > 100 }
                    && JavaHeap.Collections > javaCollections + 5,
                "the mutators have been through many collections",
                meanwhile);
        }

        Assert.True(
            Bridge.Statistics.Rescues > 0 || Configuration.Current.Rounds == RoundPolicy.Exact,
            "No mutator met a candidate.");
        graph.AssertOnlyReachableSurvive();
    }
}
