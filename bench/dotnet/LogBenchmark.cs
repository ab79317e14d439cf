using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace HeapBridge.Benchmarks;

/// <summary>What the reference log costs a C# program, real stacks included.</summary>
internal sealed class LogBenchmark : IBenchmark
{
    private const int Peers = 5000;

    private enum Setup
    {
        Off,
        On,
        StackTraceAndFlush,
    }

    public string Name => "log";

    public void Compare(Options options)
    {
        Table.Begin(
            "Making and disposing a peer from C# (two events)",
            "frames", "log off", "log on", "StackTrace(true), flushed by line", "ratio");
        foreach (int depth in (int[])[0, 10, 40])
        {
            ILookup<Setup, Result> runs = Sampling.Interleave(
                options.Runs, Enum.GetValues<Setup>(), setup => ChildProcess.Run<Result>([Name, $"{depth}", $"{setup}"]));
            double Time(Setup setup) => runs[setup].Median(run => run.Microseconds);
            Table.Row(
                $"{runs[Setup.On].First().Frames}", $"{Time(Setup.Off):F1} µs", $"{Time(Setup.On):F1} µs",
                $"{Time(Setup.StackTraceAndFlush):F1} µs", $"{Time(Setup.StackTraceAndFlush) / Time(Setup.On):F1}x");
        }
    }

    public object Measure(string[] arguments)
    {
        Setup setup = Enum.Parse<Setup>(arguments[1]);
        string path = Path.GetTempFileName();
        Jvm.Start(new JvmOptions { Log = setup == Setup.On ? $"gref={path}" : null });
        using StreamWriter? baseline = setup == Setup.StackTraceAndFlush ? new(path) { AutoFlush = true } : null;

        Result result = AtDepth(int.Parse(arguments[0], provider: null), baseline);
        Verify.That(new FileInfo(path).Length > 200 * Peers == (setup != Setup.Off), $"the log was {setup}");
        File.Delete(path);
        return result;
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    private static Result AtDepth(int depth, StreamWriter? baseline)
    {
        if (depth > 0)
        {
            return AtDepth(depth - 1, baseline);
        }

        MakePeers(baseline);
        long start = Stopwatch.GetTimestamp();
        MakePeers(baseline);
        return new Result(Stopwatch.GetElapsedTime(start).TotalMicroseconds / Peers, new StackTrace().FrameCount + 1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void MakePeers(StreamWriter? baseline)
    {
        JavaClass type = JavaClass.For("java.lang.Object");
        for (int i = 0; i < Peers; i++)
        {
            JavaObject peer = type.New();
            WriteStack(baseline);
            peer.Dispose();
            WriteStack(baseline);
        }
    }

    private static void WriteStack(StreamWriter? baseline)
    {
        if (baseline is not null)
        {
            Array.ForEach(new StackTrace(fNeedFileInfo: true).ToString().Split('\n'), baseline.WriteLine);
        }
    }

    private sealed record Result(double Microseconds, int Frames);
}
