using System.Collections.Concurrent;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>A freed or disposed peer throws. It never crashes, and never reaches another object.</summary>
internal static class DeadPeerTests
{
    // https://github.com/dotnet/android/pull/1111
    [Test(Policies = Policies.Both)]
    public static void JavaGetsAClearErrorWhenItCallsADisposedListener()
    {
        var census = new Census();
        JavaObject button = Frame.Run(() =>
        {
            using Listener listener = Listener.InCycle(census);
            return listener.Button;
        });
        AssertRefused();

        // The .NET object goes, and new holders take over its slot.
        Bridge.Collect();
        Assert.Equal(0, census.SettledCount());
        Listener.HandToJava(census, 100);
        AssertRefused();

        void AssertRefused()
        {
            Assert.Contains("disposed", button.Call<string>("clickFailure"), StringComparison.OrdinalIgnoreCase);
            Assert.Throws<ObjectDisposedException>(() => button.Call<JavaObject>("listener", 0));
        }
    }

    [Test(Policies = Policies.Both)]
    public static void PeersThatAFinalizerBringsBackFromAFreedCycleThrow()
    {
        var census = new Census();
        ConcurrentQueue<Listener> revived = [];
        Frame.Repeat(20, _ =>
        {
            Listener listener = Listener.InCycle(census);
            listener.State = new Reviver(listener, revived);
        });

        GC.Collect();
        GC.WaitForPendingFinalizers();
        Bridge.Collect();
        Listener.HandToJava(new Census(), 100);

        Assert.Equal(20, revived.Count);
        foreach (Listener listener in revived)
        {
            Assert.Throws<ObjectDisposedException>(() => Buttons.Id(listener.Button));
            Assert.Throws<ObjectDisposedException>(() => JavaRoots.Set(0, listener));
            listener.Button.Dispose();
            listener.Dispose();
        }

        Bridge.Collect();
        Listener.AssertHeldByJava(100);
    }

    [Test(Policies = Policies.Both, Environment = DotNetHeap.SmallNursery)]
    public static void ACallThatRacesDisposeReachesItsOwnObjectOrThrows()
    {
        var census = new Census();
        Listener current = Listener.InCycle(census);
        long answered = 0;
        long refused = 0;
        using var first = new Loop(() => Use(listener => Buttons.Id(listener.Button)));
        using var second = new Loop(() => Use(listener => listener.Button.Call<int>("click")));
        using var disposer = new Loop(() =>
        {
            Listener doomed = current;
            (doomed.Id % 2 == 0 ? doomed : doomed.Button).Dispose();
            Volatile.Write(ref current, Listener.InCycle(census));
            DotNetHeap.MakeGarbage(8);
        });

        Wait.Until(
            () => Math.Min(first.Turns, second.Turns) > 2000 && disposer.Turns > 3000
                && Interlocked.Read(ref answered) > 100 && Interlocked.Read(ref refused) > 100,
            "calls have both won and lost the race");

        void Use(Func<Listener, int> ask)
        {
            Listener listener = Volatile.Read(ref current);
            try
            {
                Assert.Equal(listener.Id, ask(listener));
                Interlocked.Increment(ref answered);
            }
            catch (Exception failure) when (failure is ObjectDisposedException or JavaException
                && failure.Message.Contains("disposed", StringComparison.OrdinalIgnoreCase))
            {
                Interlocked.Increment(ref refused);
            }
        }
    }

    [Test(Jdks = Jdks.V17)]
    public static void DisposingOneHalfOfACycleLetsJavaFreeItsPart()
    {
        var javaCensus = new JavaCensus();
        Listener listener = Listener.InCycle(new Census());
        javaCensus.Watch(0, listener.Button);
        JavaHeap.Collect();
        Assert.True(javaCensus.IsLiving(0));

        listener.Button.Dispose();
        JavaHeap.Collect();

        Assert.False(javaCensus.IsLiving(0));
        Assert.Throws<ObjectDisposedException>(() => Buttons.Id(listener.Button));
    }

    private sealed class Reviver(Listener listener, ConcurrentQueue<Listener> revived)
    {
        ~Reviver() => revived.Enqueue(listener);
    }
}
