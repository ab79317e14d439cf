using System.Runtime.CompilerServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>Shapes that other bridges have got wrong in public.</summary>
internal static class ReportedBugTests
{
    // https://github.com/dotnet/android/issues/9039
    [Test(Policies = Policies.Both)]
    public static void AnEdgeThroughNestedPeerlessCyclesIsKeptInEveryOrder()
    {
        // A bit each for the order of three pairs of fields, the order of creation, and the far peer's kind.
        const int Variants = 32;
        var census = new Census();
        var javaCensus = new JavaCensus();
        Frame.Repeat(Variants, variant =>
        {
            bool Bit(int index) => ((variant >> index) & 1) != 0;
            object[] Pair(int bit, object one, object other) => Bit(bit) ? [one, other] : [other, one];
            JavaObject NewFar() => Bit(4) ? Listener.InCycle(census) : Buttons.New(variant);

            JavaObject? early = Bit(3) ? NewFar() : null;
            Listener near = Listener.InCycle(census);
            JavaObject far = early ?? NewFar();
            object[] outer = new object[2];
            object[] box = new object[2];
            Pair(0, new object[] { outer }, box).CopyTo(outer, 0);
            Pair(1, outer, Pair(2, box, far)).CopyTo(box, 0);
            near.State = outer;
            JavaRoots.Set(variant, near);
            javaCensus.Watch(variant, far);
        });
        int holders = census.Count;

        GC.Collect(0);
        JavaHeap.Collect();
        GC.Collect(1);
        JavaHeap.Collect();
        GC.Collect();
        Assert.Equal(Variants + (Variants / 2), holders);
        Assert.Equal(holders, census.SettledCount());
        Assert.Equal(Variants, javaCensus.Living().Count);

        JavaRoots.Clear();
        GC.Collect();
        Assert.Equal(0, census.SettledCount());
        Assert.Empty(javaCensus.Living());
    }

    // https://github.com/dotnet/android/issues/2518
    [Test(Policies = Policies.Both, Collectors = Collectors.Serial)]
    public static void AViewsOwnFieldsSurviveAHundredRounds()
    {
        var census = new Census();
        Frame.Run(() =>
        {
            Listener view = Listener.InCycle(census);
            Listener detector = Listener.InCycle(census, state: Listener.InCycle(census, state: view));
            view.State = (Buttons.New(7), detector);
            JavaRoots.Set(0, view);
        });
        long rounds = Bridge.Statistics.Rounds;

        for (int i = 0; i < 100; i++)
        {
            GC.Collect();
        }

        Assert.True(Bridge.Statistics.Rounds >= rounds + 100);
        Listener view = JavaRoots.Get<Listener>(0);
        (JavaObject matrix, Listener detector) = ((JavaObject, Listener))view.State!;
        var gestures = (Listener)detector.State!;
        Assert.Equal(3, census.SettledCount());
        Assert.Equal(7, Buttons.Id(matrix));
        Assert.All(
            [view, detector, gestures], listener => Assert.Equal(listener.Id, listener.Button.Call<int>("click")));
        Assert.Same(view, gestures.State);
    }

    // https://github.com/dotnet/java-interop/issues/719. Only optimized code lets go of an object in mid-call.
    [Test(Policies = Policies.Both, Environment = "DOTNET_TieredCompilation=0")]
    public static void ACallKeepsItsReceiverAndArgumentsAlive()
    {
        var census = new Census();
        var collect = new Callback(() =>
        {
            Bridge.Collect();
            Listener.HandToJava(new Census(), 20);
        });

        for (int id = 0; id < 5; id++)
        {
            Assert.Equal(100 + id, Buttons.New(100).Call<int>("askAfter", collect, Listener.InCycle(census)));
            Assert.Equal(300, Buttons.New(100).Call<int>("askAfter", collect, Buttons.New(200)));
        }
    }

    // https://github.com/dotnet/java-interop/issues/5
    [Test(Policies = Policies.Both, JvmArguments = "-XX:+UnlockExperimentalVMOptions -XX:hashCode=2")]
    public static void PeersWithOneIdentityHashStayApart()
    {
        var census = new Census();
        Listener.HandToJava(census, 2);
        Frame.Run(() =>
        {
            JavaClass system = JavaClass.For("java.lang.System");
            (Listener first, Listener second) = (JavaRoots.Get<Listener>(0), JavaRoots.Get<Listener>(1));
            Assert.Equal(system.Call<int>("identityHashCode", first), system.Call<int>("identityHashCode", second));
            Assert.Equal((0, 1), (first.Id, second.Id));
            Assert.False(first.Button.Equals(second.Button));
        });

        Bridge.Collect();
        Listener.AssertHeldByJava(2);

        Frame.Run(() => JavaRoots.Get<Listener>(0).Dispose());
        Bridge.Collect();
        Assert.Throws<ObjectDisposedException>(() => JavaRoots.Get<Listener>(0));
        Assert.Equal(1, JavaRoots.Get<Listener>(1).GetAsInt());
    }

    // https://github.com/dotnet/maui/issues/18757
    [Test(Policies = Policies.Both)]
    public static void CallbacksInAStaticTableEnterNoRoundAndAWeakTableLetsThemGo()
    {
        var census = new Census();
        List<Listener> strongTable = [];
        ConditionalWeakTable<Listener, object> weakTable = [];
        Frame.Run(() =>
        {
            Listener view = Listener.InCycle(census);
            for (int i = 0; i < 200; i++)
            {
                Listener posted = Listener.InCycle(census, state: view);
                view.Button.Call("add", posted);
                strongTable.Add(posted);
                weakTable.Add(posted, view);
            }
        });
        long rounds = Bridge.Statistics.Rounds;

        GC.Collect();
        Assert.Equal(201, census.SettledCount());
        Assert.Equal(rounds, Bridge.Statistics.Rounds);

        strongTable.Clear();
        GC.Collect();
        Assert.Equal(0, census.SettledCount());
        Assert.Equal(rounds + 1, Bridge.Statistics.Rounds);
        GC.KeepAlive(weakTable);
    }

    // https://github.com/kivy/pyjnius/issues/511
    [Test(Policies = Policies.Both, JvmArguments = "-Xmx64m", Environment = DotNetHeap.SmallNursery)]
    public static void ACallbackThatOnlyJavaHoldsKeepsItsStateAmidHeavyAllocation()
    {
        var census = new Census();
        Listener.HandToJava(census, 1, () => Enumerable.Range(0, 1000).ToList());
        int identity = Frame.Run(() => RuntimeHelpers.GetHashCode(JavaRoots.Get<Listener>(0)));

        for (int i = 0; i < 10; i++)
        {
            Listener.Abandon(census, 100);
            DotNetHeap.MakeGarbage(4000);
            JavaHeap.CollectNaturally();
            GC.Collect(i % 3, GCCollectionMode.Forced, blocking: true, compacting: true);
        }

        Listener.AssertHeldByJava(1);
        Listener callback = JavaRoots.Get<Listener>(0);
        Assert.Equal(identity, RuntimeHelpers.GetHashCode(callback));
        Assert.Equal(Enumerable.Range(0, 1000), (List<int>)callback.State!);
    }
}
