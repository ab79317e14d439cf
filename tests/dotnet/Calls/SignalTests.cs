using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Tests.Calls;

internal static class SignalTests
{
    private const int Sigint = 2;
    private const int Sigterm = 15;

    [Test(Collectors = Collectors.G1 | Collectors.Z)]
    public static void FaultsThrowOnBothSidesOnEveryKindOfThread()
    {
        static object? Provoke()
        {
            for (int i = 0; i < 1000; i++)
            {
                ProvokeDotNet();
                Assert.Equal(2, Java.Faults.Call<int>("provoke"));
                if (i % 200 == 0)
                {
                    Java.Throws("java.lang.StackOverflowError", () => Java.Faults.Call("recurse"));
                    Java.System.Call("gc");
                    GC.Collect(0);
                }
            }

            return null;
        }

        Task[] others =
        [
            Task.Run(() => Java.OnThreads(2, () => Provoke())),
            Task.Run(() => Java.OnThreads(2, () => Java.Callbacks.Call("onNewThread", new Java.Callable(Provoke)))),
        ];
        Provoke();
        Task.WaitAll(others);
    }

    [Test(StartsJvmItself = true)]
    public static void TerminationSignalsReachDotNet()
    {
        using var received = new SemaphoreSlim(0);
        void Handle(PosixSignalContext context)
        {
            context.Cancel = true;
            received.Release();
        }

        // A shell starts background jobs with SIGINT ignored, and .NET respects that.
        _ = SetHandler(Sigint, handler: 0);
        using var before = PosixSignalRegistration.Create(PosixSignal.SIGTERM, Handle);
        Jvm.Start(Configuration.Current.JvmOptions());
        using var after = PosixSignalRegistration.Create(PosixSignal.SIGINT, Handle);
        foreach (int signal in new[] { Sigterm, Sigint })
        {
            Assert.Equal(0, Kill(Environment.ProcessId, signal));
            Assert.True(received.Wait(TimeSpan.FromSeconds(30)));
        }

        Assert.Equal(1, Java.RoundTrip<int>(1));
    }

    [Test]
    public static void ABrokenPipeIsAnException()
    {
        JavaObject pipe = JavaClass.For("java.nio.channels.Pipe").Call<JavaObject>("open");
        pipe.Call<JavaObject>("source").Call("close");
        JavaObject buffer = JavaClass.For("java.nio.ByteBuffer").Call<JavaObject>("allocate", 1);
        Java.Throws("java.io.IOException", () => pipe.Call<JavaObject>("sink").Call("write", buffer));
    }

    internal static void ProvokeDotNet()
    {
        Assert.Throws<NullReferenceException>(() => LengthOf(null!));
        Assert.Throws<DivideByZeroException>(() => Reciprocal(0));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int LengthOf(string text) => text.Length;

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static int Reciprocal(int number) => 1 / number;

    [DllImport("libc", EntryPoint = "kill")]
    private static extern int Kill(int process, int signal);

    [DllImport("libc", EntryPoint = "signal")]
    private static extern nint SetHandler(int signal, nint handler);
}
