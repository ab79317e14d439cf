using System.Collections.Concurrent;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>Wrappers that no holder reaches, which need no round.</summary>
internal static class WrapperTests
{
    [Test(Policies = Policies.Both, JvmArguments = "-Xmn128m", Environment = DotNetHeap.SmallNursery)]
    public static void WrappersThatNoHolderReachesDieWithNoJavaCollection()
    {
        var javaCensus = new JavaCensus();
        JavaObject kept = Buttons.New(-1);
        long javaCollections = JavaHeap.Collections;
        BridgeStatistics before = Bridge.Statistics;
        Action[] collections = [DotNetHeap.CollectNaturally, () => GC.Collect(1), GC.Collect];
        foreach ((int batch, Action collect) in collections.Index())
        {
            // With a fresh nursery, the whole batch is still young when it is dropped.
            DotNetHeap.CollectNaturally();
            Frame.Repeat(200, id => javaCensus.Watch((batch * 200) + id, Buttons.New(id)));
            Assert.True(Bridge.Statistics.Peers >= before.Peers + 200);
            collect();
            Wait.Until(() => Bridge.Statistics.Peers <= before.Peers, "the wrappers are released");
        }

        Assert.Equal(javaCollections, JavaHeap.Collections);
        Assert.Equal(before.Rounds, Bridge.Statistics.Rounds);
        Wait.Until(() => javaCensus.Living().Count == 0, "Java collects the objects", JavaHeap.Collect);
        Assert.Equal(-1, Buttons.Id(kept));
    }

    [Test(Policies = Policies.Both, Environment = DotNetHeap.SmallNursery)]
    public static void AFinalizerCanStillUseAWrapperThatNoHolderReaches()
    {
        var census = new Census();
        ConcurrentQueue<int> closed = [];
        using var javaHasCollected = new ManualResetEventSlim();
        Action[] collections = [DotNetHeap.CollectNaturally, GC.Collect];
        foreach ((int batch, Action collect) in collections.Index())
        {
            javaHasCollected.Reset();
            DotNetHeap.CollectNaturally();
            Frame.Repeat(50, id => _ = new Connection(Buttons.New((batch * 50) + id), javaHasCollected, closed));

            // These make sure that there is a round for the wrappers to stay out of.
            Listener.Abandon(census, 10);
            collect();
            JavaHeap.Collect();
            collect();
            JavaHeap.Collect();
            javaHasCollected.Set();
            GC.WaitForPendingFinalizers();
        }

        Assert.Equal(Enumerable.Range(0, 100), closed.Order());
    }

    [Test(Jdks = Jdks.V25, Policies = Policies.Both)]
    public static void AWrapperOutlivesTheDeadHolderThatSharedIt()
    {
        var census = new Census();
        JavaObject shared = Buttons.New(7);
        Frame.Run(() => { Listener.InCycle(census, state: shared); });

        Bridge.Collect();

        Assert.Equal(0, census.SettledCount());
        Assert.Equal(7, Buttons.Id(shared));
    }

    private sealed class Connection(JavaObject java, ManualResetEventSlim mayClose, ConcurrentQueue<int> closed)
    {
        ~Connection()
        {
            mayClose.Wait();
            closed.Enqueue(Buttons.Id(java));
        }
    }
}
