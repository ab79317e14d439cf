using System.Runtime.CompilerServices;

namespace HeapBridge.Tests.Calls;

internal static class ThreadTests
{
    [Test]
    public static void ThreadsAreDaemonsWithTheApplicationsClassLoader()
    {
        static void Check()
        {
            Assert.True(Java.CurrentThread.Call<bool>("isDaemon"));
            JavaObject loader = Java.CurrentThread.Call<JavaObject>("getContextClassLoader");
            Assert.Equal(
                "class fixtures.calls.Faults",
                loader.Call<JavaObject>("loadClass", "fixtures.calls.Faults").ToString());
        }

        Check();
        Java.OnThreads(2, Check);
    }

    [Test]
    public static void AThreadIsDetachedWhenItEnds()
    {
        JavaObject? javaThread = null;
        Java.OnThreads(1, () => javaThread = Java.CurrentThread);
        javaThread!.Call("join", 30_000);
        Assert.False(javaThread.Call<bool>("isAlive"));
    }

    [Test(Environment = "DOTNET_ThreadPool_ThreadTimeoutMs=1")]
    public static void PoolThreadsAttachAndDetachByThemselves()
    {
        // The second time round, the pool has to make new threads.
        for (int round = 0; round < 2; round++)
        {
            Task<JavaObject>[] tasks = [.. Enumerable.Range(0, 16).Select(_ => Task.Run(() => Java.CurrentThread))];
            foreach (JavaObject javaThread in Task.WhenAll(tasks).Result)
            {
                Assert.NotEqual(Java.CurrentThread, javaThread);
                javaThread.Call("join", 60_000);
                Assert.False(javaThread.Call<bool>("isAlive"));
            }
        }
    }

    [Test]
    public static void ManyThreadsCallBothWays()
    {
        JavaObject counter = JavaClass.For("java.util.concurrent.atomic.AtomicLong").New();
        Java.OnThreads(4, () =>
        {
            for (int i = 0; i < 250; i++)
            {
                string text = $"call {i}";
                var task = new Java.Callable(
                    () => counter.Call<long>("incrementAndGet") > 0 ? Java.RoundTrip<string>(text) : null);
                Assert.Equal(text, Java.Callbacks.Call<string>("onNewThread", task));
            }
        });
        Assert.Equal(1000, counter.Call<long>("get"));
    }

    [Test(Jdks = Jdks.V25)]
    public static void VirtualThreadsCallBothWays()
    {
        JavaObject executor =
            JavaClass.For("java.util.concurrent.Executors").Call<JavaObject>("newVirtualThreadPerTaskExecutor");
        JavaObject Submit(int number) => executor.Call<JavaObject>("submit", new Java.Callable(() =>
        {
            // It would give up its carrier here, if it had no .NET frames.
            JavaClass.For("java.lang.Thread").Call("sleep", 1L);
            GC.Collect();
            return $"{Java.RoundTrip<int>(number)} {Java.CurrentThread.Call<bool>("isVirtual")}";
        }));

        JavaObject[] futures = [.. Enumerable.Range(0, 20).Select(Submit)];
        Assert.Equal(
            Enumerable.Range(0, 20).Select(number => $"{number} True"),
            futures.Select(future => future.Call<string>("get")));
    }

    [Test(JvmArguments = "-Xss256k")]
    public static void TheMainThreadKeepsItsStack()
    {
        Assert.Equal(4096, Recurse(kilobytes: 4096));
        Java.Throws("java.lang.StackOverflowError", () => Java.Faults.Call("recurse"));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Recurse(int kilobytes)
    {
        Span<byte> frame = stackalloc byte[1024];
        frame.Fill(1);
        return kilobytes == 0 ? Java.RoundTrip<int>(0) : Recurse(kilobytes - 1) + frame[^1];
    }
}
