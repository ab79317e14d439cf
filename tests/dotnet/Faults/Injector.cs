using System.Reflection;
using System.Runtime.InteropServices;

namespace HeapBridge.Tests.Faults;

/// <summary>As in tests/faults/faults.h.</summary>
internal enum Fault
{
    BeforeJavaCall = 1,
    AfterJavaCall = 2,
    Allocation = 3,
}

/// <summary>As in tests/faults/faults.h.</summary>
internal enum Schedule
{
    Once,
    FromThen,
    FirstUnseen,
}

internal readonly record struct Plan(Fault Fault, Schedule Schedule, long Nth = 0);

/// <summary>Runs a test on the copy of the native library whose allocations and Java calls can fail.</summary>
internal static partial class Injector
{
    private const string Library = "heapbridge";
    private const string CollectorVariable = "DOTNET_GCPath";

    private static readonly nint MirrorThread = Marshal.StringToCoTaskMemUTF8("bridge mirror");

    /// <summary>
    /// A runtime chooses its collector as it starts, so this runs <paramref name="test"/> again in a new process.
    /// There it starts the JVM and calls <paramref name="body"/>.
    /// </summary>
    public static void Host(Action test, Action body)
    {
        string path = TestLibraries.Find("libheapbridge_faults.so");
        if (Environment.GetEnvironmentVariable(CollectorVariable) == path)
        {
            Start(path);
            body();
            return;
        }

        using var child = new ChildProcess(
            test.Method, Configuration.Current, start => start.Environment[CollectorVariable] = path);
        int? exitCode = child.WaitForExit(Timeout.InfiniteTimeSpan);
        Assert.True(exitCode == TestHost.Passed, $"Exit code {exitCode}:\n{child.Output}");

        // The first few failures are printed, and -Xcheck:jni has nothing to add.
        Assert.Matches(@"\A(heapbridge: a round failed.*\n){1,10}\z", child.Output);
    }

    /// <summary>Collects under a plan, checks that a fault was reported, and returns whether there was one.</summary>
    public static bool Strikes(Plan plan, Action collect)
    {
        long failures = Bridge.Statistics.Failures;
        Arm(new NativePlan(plan.Fault, plan.Schedule, plan.Nth, MirrorThread));
        collect();
        Disarm(out Outcome outcome);

        string? function = Marshal.PtrToStringUTF8(outcome.FirstFault);
        Assert.True(outcome.PendingExceptions == 0, $"An exception stayed pending after {function} failed.");
        Assert.True(outcome.Locals == 0, $"{outcome.Locals} local references leaked after {function} failed.");
        if (outcome.Faults == 0)
        {
            Assert.Equal(failures, Bridge.Statistics.Failures);
        }
        else if (function != "AllocObject") // The bridge keeps spare canaries, and can do without a new one.
        {
            Assert.True(Bridge.Statistics.Failures > failures, $"{function} failed, and that was not reported.");
            Assert.Contains(plan.Fault == Fault.Allocation ? "out of native memory" : "failed: ", Bridge.LastFailure);
        }

        return outcome.Faults != 0;
    }

    private static void Start(string path)
    {
        foreach (Assembly assembly in new[] { typeof(Jvm).Assembly, typeof(Injector).Assembly })
        {
            NativeLibrary.SetDllImportResolver(
                assembly, (name, _, _) => name == Library ? NativeLibrary.Load(path) : 0);
        }

        Collect.InBackgroundOnlyOnRequest();
        Jvm.Start(Configuration.Current.JvmOptions());
        Assert.True(InterceptJava());
    }

    [LibraryImport(Library, EntryPoint = "heapbridge_test_intercept_java")]
    [return: MarshalAs(UnmanagedType.U1)]
    private static partial bool InterceptJava();

    [LibraryImport(Library, EntryPoint = "heapbridge_test_arm")]
    private static partial void Arm(in NativePlan plan);

    [LibraryImport(Library, EntryPoint = "heapbridge_test_disarm")]
    private static partial void Disarm(out Outcome outcome);

    private readonly record struct NativePlan(Fault Fault, Schedule Schedule, long Nth, nint JavaThread);

    private readonly record struct Outcome(
        long Faults,
        nint FirstFault,
        long JavaCalls,
        long Locals,
        long Globals,
        long WeakGlobals,
        long MostLocals,
        long PendingExceptions);
}
