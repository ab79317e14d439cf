using System.Runtime.InteropServices;

namespace HeapBridge.Tests.Calls;

/// <summary>The runner checks each process's exit code and output, and that it ends.</summary>
internal static class ExitTests
{
    private const string OnlyTheHookSpeaks = @"\Ahook ran\n\z";

    [Test(Collectors = Collectors.G1 | Collectors.Z, ExpectedOutput = OnlyTheHookSpeaks)]
    public static void MainReturnsWhileJavaThreadsRun() => StartThreadsAndAddHook();

    [Test(ExpectedOutput = OnlyTheHookSpeaks)]
    public static void DotNetExitsFromAJavaThread()
    {
        StartThreadsAndAddHook();
        StartThread(() => Environment.Exit(TestHost.Passed)).Call("join");
        Assert.Fail("The process should have ended.");
    }

    [Test(ExpectedOutput = OnlyTheHookSpeaks)]
    public static void JavaExits()
    {
        StartThreadsAndAddHook();
        Java.System.Call("exit", TestHost.Passed);
        Assert.Fail("The process should have ended.");
    }

    [Test(Jdks = Jdks.V25, ExpectedOutput = "shutdown hooks have not finished in 10 s")]
    public static void AHookThatNeverReturnsIsAbandoned() => AddHook(() => Thread.Sleep(Timeout.Infinite));

    // These collectors crash if they run after HotSpot's static destructors. A late handler widens that moment.
    [Test(Collectors = Collectors.Serial | Collectors.Parallel, StartsJvmItself = true)]
    public static void JavaDoesNotRunOnWhileTheProcessIsTornDown()
    {
        nint sleep = NativeLibrary.GetExport(NativeLibrary.GetMainProgramHandle(), "usleep");
        Assert.Equal(0, AtExit(sleep, argument: 500_000, library: 0));
        Jvm.Start(Configuration.Current.JvmOptions());
        JavaClass.For("fixtures.calls.Busy").Call("collectForEver");
    }

    private static void StartThreadsAndAddHook()
    {
        var running = new CountdownEvent(2);
        void Repeat(Action action) => StartThread(() =>
        {
            action();
            running.Signal();
            while (true)
            {
                action();
            }
        });

        Repeat(() => Java.RoundTrip<JavaObject>(new Java.Runnable(() => { })));
        Repeat(() =>
        {
            GC.Collect();
            Thread.Sleep(10);
        });
        running.Wait();
        AddHook(() => Console.WriteLine(Java.RoundTrip<string>("hook ran")));
    }

    private static JavaObject NewThread(Action body) => JavaClass.For("java.lang.Thread").New(new Java.Runnable(body));

    private static JavaObject StartThread(Action body)
    {
        JavaObject thread = NewThread(body);
        thread.Call("setDaemon", false);
        thread.Call("start");
        return thread;
    }

    private static void AddHook(Action body) =>
        JavaClass.For("java.lang.Runtime").Call<JavaObject>("getRuntime").Call("addShutdownHook", NewThread(body));

    [DllImport("libc", EntryPoint = "__cxa_atexit")]
    private static extern int AtExit(nint handler, nint argument, nint library);
}
