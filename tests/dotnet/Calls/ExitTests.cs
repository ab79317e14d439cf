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
}
