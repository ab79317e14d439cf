using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Pacing;

/// <summary>Programs whose peers are really alive, so that every collection the bridge asks for is futile.</summary>
internal static class BackOffTests
{
    [Test(Collectors = Collectors.All, Environment = "DOTNET_GCgen0size=400000")]
    public static void LiveHoldersOfLargeObjectsCostFewJavaCollections()
    {
        const int Count = 2000;
        var census = new Census();
        long start = JavaCollectionsCaused();

        // A few for each doubling on the way to 128 MB.
        Listener.HandToJava(census, Count, () => new byte[64 << 10]);
        DotNetHeap.MakeGarbage(64 << 10);
        long grown = JavaCollectionsCaused();
        Assert.InRange(grown - start, 0, 12);

        int collections = GC.CollectionCount(0);
        for (int i = 0; i < 100; i++)
        {
            DotNetHeap.CollectNaturally();
            Assert.Equal(i, JavaRoots.Ask(i));
            if (i % 25 == 0)
            {
                DotNetHeap.CollectInBackground();
            }
        }

        Assert.True(GC.CollectionCount(0) >= collections + 100);
        Assert.InRange(JavaCollectionsCaused() - grown, 0, 3);
        Assert.Equal(Count, census.SettledCount());
    }

    // https://github.com/dotnet/android/issues/10652
    [Test(Collectors = Collectors.All, JvmArguments = "-Xmx128m")]
    public static void LiveWrappersThatFillMostOfJavaCostFewDotNetCollections()
    {
        const int Bytes = 16 << 10;
        JavaObject[] live = [.. Enumerable.Range(0, (88 << 20) / Bytes).Select(id => Buttons.New(id, Bytes))];
        BridgeStatistics filled = Bridge.Statistics;
        Assert.InRange(filled.RequestedHostCollections, 0, 12);

        // Four heaps' worth of Java garbage, none of it behind a wrapper.
        for (int i = 0; i < 20_000; i++)
        {
            Assert.Equal(i % live.Length, Buttons.Id(live[i % live.Length]));
            JavaHeap.MakeGarbage(25);
        }

        Assert.InRange(Bridge.Statistics.RequestedHostCollections - filled.RequestedHostCollections, 0, 12);
        Assert.InRange(Bridge.Statistics.ForcedJavaCollections - filled.ForcedJavaCollections, 0, 12);
    }

    [Test(Collectors = Collectors.G1 | Collectors.Z, JvmArguments = "-Xmx96m")]
    public static void PacingResumesWhenLivePeersGiveWayToGarbage()
    {
        const int Bytes = 64 << 10;
        List<JavaObject> live = [];
        Frame.Repeat((60 << 20) / Bytes, id => live.Add(Buttons.New(id, Bytes)));
        Frame.Repeat(5000, _ => JavaHeap.MakeGarbage(50));
        long requested = Bridge.Statistics.RequestedHostCollections;

        live.Clear();
        Frame.Repeat((384 << 20) / Bytes, id => Buttons.New(id, Bytes));

        Assert.True(Bridge.Statistics.RequestedHostCollections > requested);
    }

    private static long JavaCollectionsCaused() =>
        Bridge.Statistics.RequestedJavaCollections + Bridge.Statistics.ForcedJavaCollections;
}
