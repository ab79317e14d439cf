using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>
/// Graphs that overflow a call stack or the GC's mark stack. An overflow leaves contents intact and shows only as
/// early finalizers and cleared weak references.
/// </summary>
internal static class LargeGraphTests
{
    [Test(Jdks = Jdks.V17, Policies = Policies.Both)]
    [Test(Jdks = Jdks.V25, Environment = DotNetHeap.Server)]
    public static void ADeepAndWideGraphThatJavaHoldsIsKeptWhole()
    {
        const int Depth = 200;
        const int Width = 500;
        var census = new Census();
        List<WeakReference> weak = [];
        Listener.HandToJava(census, 1);
        Frame.Run(() =>
        {
            object below = Buttons.New(7);
            for (int level = 0; level < Depth; level++)
            {
                object[] row = [.. Enumerable.Range(0, Width).Select(_ => new object[] { census.NewWitness() })];
                weak.Add(new WeakReference(((object[])row[level])[0]));
                row[Width / 2] = new[] { row[Width / 2], below };
                below = row;
            }

            JavaRoots.Get<Listener>(0).State = below;
        });

        SurviveEveryCollection(() =>
        {
            Assert.Equal(1 + (Depth * Width), census.SettledCount());
            Assert.All(weak, reference => Assert.True(reference.IsAlive));
        });
        Frame.Run(() =>
        {
            object at = JavaRoots.Get<Listener>(0).State!;
            while (at is object[] row)
            {
                at = ((object[])row[Width / 2])[1];
            }

            Assert.Equal(7, Buttons.Id((JavaObject)at));
        });
        DieInOneCollection(census);
    }

    [Test(Jdks = Jdks.V25, Policies = Policies.Both)]
    public static void AWrapperAtTheEndOfAMillionLinksIsKept()
    {
        var census = new Census();
        Listener.HandToJava(census, 1, () =>
            Enumerable.Range(0, 1_000_000)
                .Aggregate(new object[] { Buttons.New(7), census.NewWitness(-1) }, (next, _) => [next]));

        SurviveEveryCollection(() => Assert.Equal(2, census.SettledCount()));
        Frame.Run(() =>
        {
            object at = JavaRoots.Get<Listener>(0).State!;
            while (at is object[] link)
            {
                at = link[0];
            }

            Assert.Equal(7, Buttons.Id((JavaObject)at));
        });
        DieInOneCollection(census);
    }

    [Test(Collectors = Collectors.G1 | Collectors.Z)]
    public static void AChainThatChangesHeapAtEveryLinkLivesAndDiesAsOne()
    {
        const int Length = 20_000;
        var census = new Census();
        Frame.Run(() =>
        {
            Listener last = Listener.InCycle(census);
            JavaRoots.Set(0, last);
            for (int i = 1; i < Length; i++)
            {
                Listener next = Listener.InCycle(census);
                last.Button.Call("add", next);
                last = next;
            }
        });

        SurviveEveryCollection(() => Assert.Equal(Length, census.SettledCount()));
        DieInOneCollection(census);
    }

    [Test(Jdks = Jdks.V17, Policies = Policies.Both)]
    public static void ManyHoldersThatShareManyWrappersKeepThemThroughALinearMirror()
    {
        const int Count = 2000;
        var census = new Census();
        Frame.Run(() =>
        {
            JavaObject[] shared = [.. Enumerable.Range(0, Count).Select(id => Buttons.New(id))];
            Listener.HandToJava(census, Count, () => shared);
        });
        long edges = Bridge.Statistics.MirroredEdges;

        GC.Collect();
        Assert.InRange(Bridge.Statistics.MirroredEdges - edges, 1, 10 * Count);

        Frame.Repeat(Count - 1, index => JavaRoots.Set(index + 1, null));
        GC.Collect();
        Assert.Equal(1, census.SettledCount());
        Frame.Run(() => Assert.Equal(
            Enumerable.Range(0, Count), ((JavaObject[])JavaRoots.Get<Listener>(0).State!).Select(Buttons.Id)));
        DieInOneCollection(census);
    }

    private static void SurviveEveryCollection(Action assertWhole)
    {
        Action[] collections =
        [
            () => GC.Collect(0),
            () => GC.Collect(1),
            DotNetHeap.CollectInBackground,
            DotNetHeap.CollectFullyAndNaturally,
            GC.Collect,
        ];
        foreach (Action collect in collections)
        {
            collect();
            JavaHeap.Collect();
            assertWhole();
        }
    }

    private static void DieInOneCollection(Census census)
    {
        JavaRoots.Clear();
        GC.Collect();
        Assert.Equal(0, census.SettledCount());
    }
}
