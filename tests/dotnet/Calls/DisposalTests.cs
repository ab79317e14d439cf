using System.Runtime.CompilerServices;

namespace HeapBridge.Tests.Calls;

internal static class DisposalTests
{
    [Test]
    public static void ADisposedWrapperThrows()
    {
        JavaObject list = Java.NewList();
        list.Call("size");
        list.Dispose();
        list.Dispose();
        Assert.Throws<ObjectDisposedException>(() => list.Call("size"));
        Assert.Throws<ObjectDisposedException>(() => Java.RoundTrip<object>(list));
    }

    [Test]
    public static void JavaCannotCallADisposedHolder()
    {
        JavaObject list = Java.NewList();
        JavaObject thread = HandOverAndDispose(list);

        // Also once the .NET object is gone and other peers have taken its slot.
        for (int repeat = 0; repeat < 2; repeat++)
        {
            Assert.Contains(
                "disposed", Java.Throws("java.lang.IllegalStateException", () => thread.Call("run")).Message);
            Assert.Throws<ObjectDisposedException>(() => list.Call<object>("get", 0));
            Bridge.Collect();
            for (int i = 0; i < 100; i++)
            {
                list.Call("add", new Java.Runnable(() => Assert.Fail("Java reached the wrong object.")));
            }
        }
    }

    [Test]
    public static void DisposeMayRaceCalls()
    {
        JavaClass atomic = JavaClass.For("java.util.concurrent.atomic.AtomicInteger");
        var current = Tuple.Create(atomic.New(0), 0);
        int refused = 0;
        Task disposer = Task.Run(() =>
        {
            for (int id = 1; id < 50_000 || Volatile.Read(ref refused) == 0; id++)
            {
                current.Item1.Dispose();
                Volatile.Write(ref current, Tuple.Create(atomic.New(id), id));
            }
        });
        while (!disposer.IsCompleted)
        {
            (JavaObject number, int id) = Volatile.Read(ref current);
            try
            {
                Assert.Equal(id, number.Call<int>("get"));
            }
            catch (ObjectDisposedException)
            {
                Interlocked.Increment(ref refused);
            }
        }

        disposer.Wait();
    }

    [Test]
    public static void DisposeRunsOnceFromEitherPath()
    {
        List<string> log = [];
        MakeResources(log);
        Bridge.Collect();
        GC.WaitForPendingFinalizers();
        Assert.Equal(["disposed, and Java says True", "finalized"], log);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static JavaObject HandOverAndDispose(JavaObject list)
    {
        using var job = new Java.Runnable(() => Assert.Fail("Java reached a disposed object."));
        list.Call("add", job);
        return JavaClass.For("java.lang.Thread").New(job);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void MakeResources(List<string> log)
    {
        var disposed = new Resource(log);
        disposed.Dispose();
        disposed.Dispose();
        _ = new Resource(log);
    }

    private sealed class Resource(List<string> log) : JavaPeer
    {
        protected override void Dispose(bool disposing) =>
            log.Add(disposing ? $"disposed, and Java says {Call<bool>("equals", this)}" : "finalized");
    }
}
