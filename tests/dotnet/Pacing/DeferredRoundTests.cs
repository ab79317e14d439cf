using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Pacing;

/// <summary>Deferred rounds stall nobody, and still get their verdicts.</summary>
internal static class DeferredRoundTests
{
    private const string ConcurrentJava = "-Xmx256m -XX:+ExplicitGCInvokesConcurrent";
    private const Collectors Concurrent = Collectors.G1 | Collectors.Z | Collectors.Shenandoah;

    // https://github.com/dotnet/runtime/issues/131370
    // Java never collects here, so no round can end: a call that waited for one would wait for ever.
    [Test(
        Collectors = Collectors.G1 | Collectors.Serial,
        JvmArguments = "-Xms512m -Xmn400m",
        Environment = DotNetHeap.SmallNursery)]
    public static void NoCallWaitsForADeferredRound()
    {
        const int Held = 500;
        var census = new Census();
        Listener.HandToJava(census, Held);
        JavaObject rooted = Buttons.New(7);
        long javaCollections = JavaHeap.Collections;
        BridgeStatistics before = Bridge.Statistics;
        using var lookups = new Loop(() =>
        {
            Assert.Equal(7, Buttons.Id(rooted));
            Thread.Sleep(1);
        });

        for (int round = 0; round < 50; round++)
        {
            long rounds = Bridge.Statistics.Rounds;
            Listener.HandToJava(census, 1);
            DotNetHeap.CollectNaturally();
            long turns = lookups.Turns;
            Assert.Equal(Held + round, JavaRoots.Ask(Held + round));
            Listener.AssertHeldByJava(Held);
            Wait.Until(
                () => lookups.Turns > turns && Bridge.Statistics.Rounds > rounds,
                "a lookup ends during the round");
        }

        Assert.True(Bridge.Statistics.Rescues > before.Rescues);
        Assert.Equal(before.ExactRounds, Bridge.Statistics.ExactRounds);
        Assert.Equal(javaCollections, JavaHeap.Collections);
    }

    [Test(Collectors = Collectors.All, JvmArguments = "-Xmx128m", Environment = DotNetHeap.SmallNursery)]
    public static void CyclesDieThroughAllocationAlone()
    {
        var census = new Census();
        Listener.HandToJava(census, 10);
        Listener.Abandon(census, 500);
        long forced = Bridge.Statistics.ForcedJavaCollections;

        Wait.Until(() => census.Count <= 10, "the cycles are finalized", () =>
        {
            DotNetHeap.CollectNaturally();
            JavaHeap.CollectNaturally();
            DotNetHeap.CollectFullyAndNaturally();
        });

        Assert.Equal(forced, Bridge.Statistics.ForcedJavaCollections);
        Listener.AssertHeldByJava(10);
    }

    // -Xcheck:jni resolves each weak reference that it validates, which keeps the dead alive through marking.
    [Test(Collectors = Concurrent, JvmArguments = ConcurrentJava, CheckJni = false)]
    [Test(Jdks = Jdks.V17, JvmArguments = ConcurrentJava, Environment = DotNetHeap.NoBackground, CheckJni = false)]
    public static void VerdictsKeepComingUnderFrequentNaturalFullCollections() =>
        ExpectVerdictsDuring(DotNetHeap.CollectFullyAndNaturally);

    [Test(Collectors = Concurrent, JvmArguments = ConcurrentJava, CheckJni = false)]
    public static void VerdictsKeepComingUnderFrequentBackgroundCollections()
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();
        ExpectVerdictsDuring(DotNetHeap.CollectInBackground);
    }

    /// <summary>Java marks so slowly that every round is decided again, and differently, before it finishes.</summary>
    private static void ExpectVerdictsDuring(Action collectFully)
    {
        const int Held = 200;
        var held = new Census();
        Listener.HandToJava(held, Held);
        JavaHeap.AddSmallObjects(1_500_000);
        long forced = Bridge.Statistics.ForcedJavaCollections;
        using JavaLoop javaCollector = JavaLoop.Collecting(pauseMilliseconds: 1);
        using var dotNetCollector = new Loop(() =>
        {
            Listener.Abandon(held, 1);
            collectFully();
            Thread.Sleep(1);
        });

        for (int wave = 0; wave < 3; wave++)
        {
            // A second wrapper each makes the mirror need edge arrays.
            var census = new Census();
            Frame.Repeat(100, id => Listener.InCycle(census, state: Buttons.New(id)));
            long turns = dotNetCollector.Turns;
            Wait.Until(() => dotNetCollector.Turns > turns + 2, "the wave is in a round");
            long javaCycles = javaCollector.Turns;
            Wait.Until(() => dotNetCollector.Turns > 0 && census.Count == 0, $"wave {wave} is finalized");
            Assert.InRange(javaCollector.Turns - javaCycles, 0, 10);
        }

        Assert.Equal(forced, Bridge.Statistics.ForcedJavaCollections);
        Listener.AssertHeldByJava(Held);
    }
}
