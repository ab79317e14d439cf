using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>Holders that Java reaches by something less than a strong reference.</summary>
internal static class JavaReferenceTests
{
    [Test(Collectors = Collectors.G1 | Collectors.Serial | Collectors.Z, Environment = DotNetHeap.SmallNursery)]
    public static void AJavaFinalizerCanCallTheHolderItKept()
    {
        JavaClass mourner = JavaClass.For("fixtures.Mourner");
        Action[] firstRounds = [DotNetHeap.DeferRound, GC.Collect];
        foreach (Action firstRound in firstRounds)
        {
            var census = new Census();
            Frame.Run(() => { mourner.Call("abandon", Listener.InCycle(census)); });

            firstRound();
            JavaHeap.Collect();
            DotNetHeap.CollectFullyAndNaturally();
            GC.Collect();

            Assert.Equal(1, census.SettledCount());
            Assert.Equal("0", mourner.Call<string>("awaitAnswer"));
            Bridge.Collect();
            Assert.Equal(0, census.SettledCount());
        }
    }

    /// <summary>The concurrent collectors may clear soft references in any forced collection.</summary>
    [Test(Collectors = Collectors.G1 | Collectors.Parallel, Environment = DotNetHeap.SmallNursery)]
    public static void ASoftReferenceKeepsAHolderWhole()
    {
        var census = new Census();
        JavaObject soft = Frame.Run(() => JavaClass.For("java.lang.ref.SoftReference").New(Listener.InCycle(census)));

        DotNetHeap.DeferRound();
        JavaHeap.Collect();
        Bridge.Collect();

        Assert.Equal(1, census.SettledCount());
        Frame.Run(() => Assert.Equal(0, soft.Call<Listener>("get").Button.Call<int>("click")));
        soft.Call("clear");
        GC.Collect();
        Assert.Equal(0, census.SettledCount());
    }

    [Test(Collectors = Collectors.G1 | Collectors.Z, Policies = Policies.Both)]
    public static void AJavaWeakReferenceToAHolderIsClearedOnlyOnceNeitherSideReachesIt()
    {
        var census = new Census();
        var javaCensus = new JavaCensus();
        List<Listener> heldByDotNet = [];
        Frame.Repeat(4, id => javaCensus.Watch(id, Keep(Listener.InCycle(census))));

        Bridge.Collect();
        Assert.Equal([0, 1, 2], javaCensus.Living().Order());

        heldByDotNet.Clear();
        JavaRoots.Clear();
        GC.Collect();
        Assert.Empty(javaCensus.Living());

        Listener Keep(Listener listener)
        {
            switch (listener.Id)
            {
                case 0:
                    heldByDotNet.Add(listener);
                    break;
                case 1:
                    JavaRoots.Set(0, listener);
                    break;
                case 2:
                    JavaRoots.Get<Listener>(0).State = listener;
                    break;
            }

            return listener;
        }
    }
}
