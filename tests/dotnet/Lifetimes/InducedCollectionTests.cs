using System.Runtime;
using HeapBridge.Tests.Oracle;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>What one explicit collection must do.</summary>
internal static class InducedCollectionTests
{
    private static readonly (string Name, Action Collect)[] FullCollections =
    [
        ("no arguments", GC.Collect),
        ("generation 2", () => GC.Collect(2)),
        ("default mode", () => GC.Collect(2, GCCollectionMode.Default)),
        ("forced", () => GC.Collect(2, GCCollectionMode.Forced)),
        ("blocking", () => GC.Collect(2, GCCollectionMode.Forced, blocking: true)),
        ("compacting", () => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true)),
        ("aggressive", () => GC.Collect(2, GCCollectionMode.Aggressive, blocking: true, compacting: true)),
        ("compacting large objects", CompactLargeObjects),
    ];

    private static readonly (string Name, Action Prepare)[] Histories =
    [
        ("young", () => { }),
        ("after a natural collection", DotNetHeap.CollectNaturally),
        ("tenured", DotNetHeap.Tenure),
    ];

    [Test(Collectors = Collectors.All, Environment = DotNetHeap.SmallNursery)]
    [Test(Jdks = Jdks.V17, Policies = Policies.Exact, Environment = DotNetHeap.SmallNursery)]
    [Test(Jdks = Jdks.V25, Environment = $"{DotNetHeap.SmallNursery} {DotNetHeap.Server}")]
    [Test(JvmArguments = "-XX:+DisableExplicitGC", Environment = DotNetHeap.SmallNursery)]
    public static void OneFullCollectionFreesADeadCycleOfAnyShape()
    {
        var random = new Random(1);
        foreach ((string overload, Action collect) in FullCollections)
        {
            foreach ((string history, Action prepare) in Histories)
            {
                var graph = new Graph(doors: true, rootSlots: 1);
                WeakReference[] weak = Frame.Run(() => MakeCycle(graph, random));
                prepare();
                Assert.All(weak, reference => Assert.True(reference.IsAlive));
                graph.JavaRoot.Cut(0);

                collect();

                string context = $"({overload}, {history})";
                Assert.False(weak.Any(reference => reference.IsAlive), $"A weak reference is still set {context}.");
                GC.WaitForPendingFinalizers();
                Graph.AssertSurvivors($".NET finalizers {context}", [graph.DotNetRoot.Id], graph.Census.Living);
                Graph.AssertSurvivors(
                    $"Java weak references {context}", [graph.JavaRoot.Id], graph.JavaCensus.Living());
                GC.KeepAlive(graph);
            }
        }
    }

    [Test(Policies = Policies.Both)]
    public static void OneRoundFreesAThousandPeersThatNoCollectionHadSeen()
    {
        var census = new Census();
        Listener.Abandon(census, 1);
        Bridge.Collect();
        BridgeStatistics before = Bridge.Statistics;

        Assert.True(GC.TryStartNoGCRegion(16 << 20));
        Listener.Abandon(census, 500);
        GC.EndNoGCRegion();
        Assert.Equal(before.Peers + 1000, Bridge.Statistics.Peers);
        Assert.Equal(before.Rounds, Bridge.Statistics.Rounds);

        GC.Collect();
        Assert.Equal(0, census.SettledCount());
        Assert.Equal(before.Rounds + 1, Bridge.Statistics.Rounds);
        Assert.Equal(before.FreedHolders + 500, Bridge.Statistics.FreedHolders);
        Wait.Until(() => Bridge.Statistics.Peers == before.Peers, "the peers are counted as gone");

        Bridge.Collect();
        Assert.Equal(before.Slots, Bridge.Statistics.Slots);
    }

    [Test(Policies = Policies.Both)]
    public static void BridgeCollectFreesWhatHungBehindDeadWrappers()
    {
        var census = new Census();
        var javaCensus = new JavaCensus();
        Frame.Repeat(50, id =>
        {
            // No holder reaches this wrapper, so it roots the cycle until it is gone: for some, after a finalizer.
            JavaObject front = Buttons.New(id);
            front.Call("add", Listener.InCycle(census));
            javaCensus.Watch(id, front);
            new Census().NewWitness().Owner = id % 2 == 0 ? front : null;
        });

        Bridge.Collect();

        Assert.Equal(0, census.SettledCount());
        Assert.Empty(javaCensus.Living());
    }

    [Test(Policies = Policies.Both)]
    public static void BridgeCollectFreesWhatHungBehindAFinalizerThatWasAlreadyDue()
    {
        var census = new Census();
        Frame.Run(() =>
        {
            JavaObject front = Buttons.New(0);
            front.Call("add", Listener.InCycle(census));
            _ = new SlowToClose(front);
        });
        GC.Collect();

        Bridge.Collect();

        Assert.Equal(0, census.SettledCount());
    }

    [Test(Policies = Policies.Both)]
    public static void ACollectionInsideAnUpcallFreesGarbageAndSparesTheCaller()
    {
        var census = new Census();
        int answer = Frame.Run(() =>
        {
            JavaRoots.Set(0, Listener.InCycle(census));
            return Buttons.New(100).Call<int>("askAfter", new Callback(CollectInside), Listener.InCycle(census));
        });

        Assert.Equal(101, answer);
        Listener.AssertHeldByJava(1);

        void CollectInside()
        {
            Listener.Abandon(census, 10);
            Bridge.Collect();
            Assert.Equal(2, census.SettledCount());
        }
    }

    private static void CompactLargeObjects()
    {
        GCSettings.LargeObjectHeapCompactionMode = GCLargeObjectHeapCompactionMode.CompactOnce;
        GC.Collect();
    }

    /// <summary>A ring with random chords, which the Java root holds.</summary>
    private static WeakReference[] MakeCycle(Graph graph, Random random)
    {
        List<IVertex> ring = [graph.NewVertex(VertexKind.Holder)];
        for (int count = random.Next(60); count > 0; count--)
        {
            VertexKind kind = Graph.RandomKind(random);
            ring.Add(graph.NewVertex(
                kind == VertexKind.Plain && ring[^1] is JavaVertex ? VertexKind.Holder : kind,
                finalizable: random.Next(6) == 0));
        }

        HashSet<IVertex> heldFromDotNet = [];
        foreach ((int index, IVertex source) in ring.Index())
        {
            IVertex[] targets =
                [ring[(index + 1) % ring.Count], .. random.GetItems(ring.ToArray(), random.Next(source.Slots))];
            foreach ((int slot, IVertex target) in targets.Where(source.CanLinkTo).Index())
            {
                source.Link(slot, target, random);
                if (source is not JavaVertex)
                {
                    heldFromDotNet.Add(target);
                }
            }
        }

        graph.JavaRoot.Link(0, ring[0], random);

        // A wrapper outside the cycle would root it for one more collection.
        foreach (JavaVertex stray in ring.Except(heldFromDotNet).OfType<JavaVertex>())
        {
            stray.Wrapper.Dispose();
        }

        return [.. ring.Where(vertex => vertex is not JavaVertex).Select(vertex => new WeakReference(vertex))];
    }

    private sealed class SlowToClose(JavaObject java)
    {
        ~SlowToClose()
        {
            Thread.Sleep(300);
            GC.KeepAlive(java);
        }
    }
}
