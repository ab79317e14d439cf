using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>Ordinary Java code that gets in a round's way.</summary>
internal static class HostileJvmTests
{
    /// <summary>JDK 17 silently skips a forced collection while any thread is in a JNI critical region.</summary>
    [Test(Jdks = Jdks.V17, Collectors = Collectors.All)]
    [Test(Jdks = Jdks.V25, Collectors = Collectors.G1 | Collectors.Parallel)]
    public static void OneCollectionFreesACycleWhileAThreadLoopsOnDeflater()
    {
        var census = new Census();
        using JavaLoop deflating = JavaLoop.Deflating();
        Wait.Until(() => deflating.Turns > 0, "the thread is deflating");
        for (int attempt = 0; attempt < 20; attempt++)
        {
            // Tenured in Java, so that the young collection which follows a critical region is not enough.
            Listener.HandToJava(census, 5);
            GC.Collect();
            JavaRoots.Clear();
            GC.Collect();
            Assert.Equal(0, census.SettledCount());
        }
    }

    [Test(Policies = Policies.Both)]
    [Test(Jdks = Jdks.V17, Environment = DotNetHeap.Server)]
    public static void AnUnattachedThreadCanCollectWhileJavaHoldsTheThreadGroupMonitor()
    {
        var census = new Census();
        Listener.HandToJava(census, 1);
        Listener.Abandon(census, 10);
        JavaObject hog = JavaClass.For("fixtures.ThreadGroupHog").New();

        var collector = new Thread(() =>
        {
            GC.Collect(0);
            DotNetHeap.CollectInBackground();
            GC.Collect();
        });
        collector.Start();
        collector.Join();

        hog.Call("release");
        Assert.Equal(1, census.SettledCount());
        Listener.AssertHeldByJava(1);
    }

    [Test(Policies = Policies.Both)]
    public static void RoundsRunNoUserHashCodeEqualsOrToString()
    {
        var census = new Census();
        JavaClass touchy = JavaClass.For("fixtures.Touchy");
        Frame.Repeat(100, id =>
        {
            var holder = new TouchyHolder(census.NewWitness());
            holder.Wrappers.AddRange([touchy.New(holder), touchy.New(holder)]);
            JavaRoots.Set(id, id % 2 == 0 ? holder : null);
        });

        GC.Collect(0);
        JavaHeap.Collect();
        GC.Collect(1);
        Bridge.Collect();

        Assert.Equal(50, census.SettledCount());
        Assert.Equal(0, touchy.Call<int>("touches"));
        Assert.Equal(0, TouchyHolder.Touches);
    }

    [Test(Policies = Policies.Both, Environment = DotNetHeap.SmallNursery)]
    [Test(Jdks = Jdks.V25, Collectors = Collectors.Z, Environment = $"{DotNetHeap.SmallNursery} {DotNetHeap.Server}")]
    public static void JavaThreadsThatCallAndCollectThroughoutDisturbNoVerdict()
    {
        var census = new Census();
        Listener.HandToJava(census, 100);
        using JavaLoop collector = JavaLoop.Collecting(pauseMilliseconds: 10);
        using JavaLoop first = JavaLoop.AskingRoots(100);
        using JavaLoop second = JavaLoop.AskingRoots(100);
        for (int i = 0; i < 15; i++)
        {
            Listener.Abandon(census, 20);
            DotNetHeap.CollectNaturally();
            GC.Collect();
            Assert.Equal(100, census.SettledCount());
        }

        Wait.Until(
            () => Math.Min(collector.Turns, Math.Min(first.Turns, second.Turns)) > 1,
            "every Java thread has got somewhere");
    }

    [Test(Collectors = Collectors.G1 | Collectors.Serial, JvmArguments = "-Xmx32m", AllowsFailedRounds = true)]
    public static void DeadWrappersMakeRoomForARoundInAFullJavaHeap() =>
        CollectInFullHeap(_ => Buttons.New(0, bytes: 256 << 10));

    [Test(Collectors = Collectors.G1 | Collectors.Serial, JvmArguments = "-Xmx32m", AllowsFailedRounds = true)]
    public static void CyclesThatNeedNoEdgeArrayMakeRoomForTheRestInAFullJavaHeap() =>
        CollectInFullHeap(census => Listener.InCycle(census, javaBytes: 256 << 10));

    private static void CollectInFullHeap(Func<Census, object> makeLargeGarbage)
    {
        const int Live = 20;
        var census = new Census();
        List<object> doomed = [];
        Listener.HandToJava(census, Live, ManyWrappers);
        Frame.Repeat(20, _ =>
            doomed.AddRange([makeLargeGarbage(census), Listener.InCycle(census, state: ManyWrappers())]));
        JavaHeap.DropBallast();
        JavaHeap.Fill();
        doomed.Clear();

        Bridge.Collect();
        Bridge.Collect();

        Assert.Equal(Live, census.SettledCount());
        JavaHeap.DropBallast();
        Listener.AssertHeldByJava(Live);
        Frame.Repeat(Live, id => Assert.Equal(
            Enumerable.Range(0, 50), ((JavaObject[])JavaRoots.Get<Listener>(id).State!).Select(Buttons.Id)));

        static JavaObject[] ManyWrappers() => [.. Enumerable.Range(0, 50).Select(id => Buttons.New(id))];
    }

    private sealed class TouchyHolder(Census.Witness witness) : JavaPeer("java.util.function.IntSupplier")
    {
        public static int Touches { get; private set; }

        public List<JavaObject> Wrappers { get; } = [];

        public int GetAsInt() => witness.Verify();

        public override int GetHashCode() => ++Touches;

        public override bool Equals(object? obj) => ++Touches < 0;

        public override string ToString() => $"touched {++Touches} times";
    }
}
