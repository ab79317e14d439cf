using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Pacing;

/// <summary>Programs whose cycles hold large .NET objects, never dispose, and give Java no reason to collect.</summary>
internal static class DotNetMemoryTests
{
    private const string Limit = "DOTNET_GCHeapHardLimit=8000000";
    private const int LimitBytes = 128 << 20;
    private const int Live = 10;

    [Test(Collectors = Collectors.All, Environment = Limit)]
    [Test(Jdks = Jdks.V17, Environment = $"{Limit} {DotNetHeap.NoBackground}")]
    [Test(Jdks = Jdks.V25, Environment = $"{Limit} {DotNetHeap.AdaptiveServer}")]
    [Test(Jdks = Jdks.V17, JvmArguments = "-XX:+DisableExplicitGC", Environment = Limit)]
    public static void DroppedCyclesStayUnderAHardLimit() => Churn(_ => { });

    /// <summary>What .NET does in a container: it takes three quarters of the memory that it is told of.</summary>
    [Test(Environment = "DOTNET_GCTotalPhysicalMemory=AAAA000 DOTNET_GCHeapHardLimitPercent=4B")]
    public static void DroppedCyclesStayUnderAShareOfAContainersMemory() => Churn(_ => { });

    [Test(Collectors = Collectors.All, Environment = Limit)]
    public static void DroppedTenuredCyclesStayUnderAHardLimit() => Churn(_ => DotNetHeap.Tenure());

    [Test(Collectors = Collectors.All, Environment = Limit)]
    public static void DroppedWeaklyReferencedCyclesStayUnderAHardLimit()
    {
        List<WeakReference> weak = [];
        Churn(batch => weak.AddRange(batch.Select(listener => new WeakReference(listener))));
        Assert.Contains(weak, reference => !reference.IsAlive);
    }

    [Test(Collectors = Collectors.All, Environment = Limit)]
    public static void ADeadCycleWithAnArrayOfHalfTheLimitMakesWayForTheNext() =>
        ReplaceRepeatedly(() => new byte[LimitBytes / 2]);

    /// <summary>
    /// Not in one process with the test above: .NET itself can run out of memory when small objects must take over
    /// from a large one that has just died.
    /// </summary>
    [Test(Collectors = Collectors.All, Environment = Limit)]
    public static void ADeadCycleWithSmallObjectsUpToHalfTheLimitMakesWayForTheNext() =>
        ReplaceRepeatedly(() => Enumerable.Range(0, 2048).Select(_ => new byte[LimitBytes / 2 / 2048]).ToArray());

    [Test(Collectors = Collectors.All)]
    public static void DroppedCyclesStayBoundedWithNoLimit() => ChurnWithNoLimit(_ => { });

    [Test]
    public static void DroppedWeaklyReferencedCyclesStayBoundedWithNoLimit()
    {
        List<WeakReference> weak = [];
        ChurnWithNoLimit(listener => weak.Add(new WeakReference(listener)));
    }

    private static void ReplaceRepeatedly(Func<object> makeHalfTheLimit)
    {
        var census = new Census();
        Listener.HandToJava(census, Live);

        Frame.Repeat(8, _ => Listener.InCycle(census, state: makeHalfTheLimit()));

        Assert.InRange(census.SettledCount(), Live, Live + 1);
        Listener.AssertHeldByJava(Live);
    }

    private static void Churn(Action<Listener[]> beforeDropping)
    {
        Assert.InRange(GC.GetGCMemoryInfo().TotalAvailableMemoryBytes, LimitBytes * 0.99, LimitBytes);
        var census = new Census();
        Listener.HandToJava(census, Live);

        // Below and above the size at which an object is born in generation 2.
        foreach (int bytes in (int[])[32 << 10, 4 << 20])
        {
            const int BatchBytes = 8 << 20;
            Frame.Repeat(3 * LimitBytes / BatchBytes, _ =>
            {
                Listener[] batch =
                [
                    .. Enumerable.Range(0, BatchBytes / bytes)
                        .Select(_ => Listener.InCycle(census, state: new byte[bytes])),
                ];
                beforeDropping(batch);
                GC.KeepAlive(batch);
            });
        }

        Listener.AssertHeldByJava(Live);
    }

    private static void ChurnWithNoLimit(Action<Listener> beforeDropping)
    {
        const long TotalBytes = 2L << 30;
        const int Bytes = 1 << 20;
        var census = new Census();
        Listener.HandToJava(census, Live);
        List<long> heapSizes = [];

        Frame.Repeat((int)(TotalBytes / Bytes), _ =>
        {
            beforeDropping(Listener.InCycle(census, state: new byte[Bytes]));
            heapSizes.Add(GC.GetTotalMemory(forceFullCollection: false));
        });

        // The peak depends on how late pacing's thread runs. With no pacing, it is the total, and the mean is half.
        Assert.InRange(heapSizes.Average(), Bytes, TotalBytes / 4);
        Assert.InRange(heapSizes.Max(), Bytes, TotalBytes / 2);
        Listener.AssertHeldByJava(Live);
    }
}
