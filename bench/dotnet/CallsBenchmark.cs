using System.Diagnostics;

namespace HeapBridge.Benchmarks;

/// <summary>Each way of crossing between the runtimes, against hand-written C++ JNI in the same process.</summary>
internal sealed class CallsBenchmark : IBenchmark
{
    private const int Turns = 5;
    private static readonly TimeSpan Turn = TimeSpan.FromMilliseconds(20);

    // Both runtimes optimise in the background, after a delay.
    private static readonly TimeSpan WarmUp = TimeSpan.FromSeconds(2);

    public string Name => "calls";

    public void Compare(Options options)
    {
        ILookup<string, Result> rows = Enumerable.Range(0, options.Runs)
            .SelectMany(_ => ChildProcess.Run<Result[]>([Name]))
            .ToLookup(result => result.Name);

        Table.Begin("Calls and data", "operation", "C++ JNI", "heapbridge", "ratio", "target", ".NET allocation");
        foreach (IGrouping<string, Result> runs in rows)
        {
            double ratio = runs.Median(run => run.Ours.Alone / run.Jni.Alone);
            Table.Row(
                runs.Key,
                Format(runs.Median(run => run.Jni.Alone)),
                Format(runs.Median(run => run.Ours.Alone)),
                $"{ratio:F2}x",
                runs.First().Target is { } target ? Table.AtMost(target, ratio) : "",
                $"{runs.Median(run => run.Bytes):N0} bytes");
        }

        Table.Begin("Throughput of two threads, over that of one", "operation", "C++ JNI", "heapbridge", "target");
        foreach (IGrouping<string, Result> runs in rows.Where(runs => runs.First().Ours.Paired > 0))
        {
            double jni = runs.Median(run => run.Jni.Alone / run.Jni.Paired);
            double ours = runs.Median(run => run.Ours.Alone / run.Ours.Paired);
            Table.Row(runs.Key, $"{jni:F2}x", $"{ours:F2}x", Table.AtLeast(0.9, ours / jni, " of JNI's"));
        }
    }

    public object Measure(string[] arguments)
    {
        FrameWorkload.StartJvm(RoundPolicy.Deferred, liveJavaMegabytes: 0);
        IEnumerable<Crossing> rows = Crossings.All().Where(row => arguments.All(row.Name.Contains));
        for (var clock = Stopwatch.StartNew(); clock.Elapsed < WarmUp;)
        {
            foreach (Crossing row in rows)
            {
                for (int i = 0; i < 50 && row.Batch > 1000; i++)
                {
                    Run(row.Jni, 100);
                    Run(row.Ours, 100);
                }

                Run(row.Ours, row.Batch);
            }
        }

        return rows.Select(Measure).ToArray();
    }

    private static Result Measure(Crossing row)
    {
        Run(row.Jni, row.Batch);
        long bytesBefore = GC.GetAllocatedBytesForCurrentThread();
        Run(row.Ours, row.Batch);
        double bytes = (double)(GC.GetAllocatedBytesForCurrentThread() - bytesBefore) / row.Batch;

        var turns = new (Timing Jni, Timing Ours)[Turns];
        foreach (ref (Timing Jni, Timing Ours) turn in turns.AsSpan())
        {
            turn = (Time(row, row.Jni, collects: false), Time(row, row.Ours, collects: row.MakesPeers));
        }

        Timing jni = Median(turns.Select(turn => turn.Jni));
        return new Result(row.Name, row.Target, jni, Median(turns.Select(turn => turn.Ours)), bytes);
    }

    private static Timing Time(Crossing row, Func<int, int> side, bool collects) =>
        new(Time(row, side, collects, threads: 1), row.IsAlsoPaired ? Time(row, side, collects, threads: 2) : 0);

    /// <summary>Nanoseconds of wall time for each operation.</summary>
    private static double Time(Crossing row, Func<int, int> side, bool collects, int threads)
    {
        var clock = new Stopwatch();
        long operations = 0;
        using var start = new Barrier(threads, _ => clock.Start());
        void Work()
        {
            Run(row.Ours, 1); // Attaches the thread.
            start.SignalAndWait();
            while (clock.Elapsed < Turn)
            {
                Run(side, row.Batch);
                Interlocked.Add(ref operations, row.Batch);
            }
        }

        Task other = threads == 2 ? Task.Run(Work) : Task.CompletedTask;
        Work();
        other.Wait();
        if (collects)
        {
            GC.Collect(0); // Returns once the dead wrappers have let go of their Java objects.
        }

        return clock.Elapsed.TotalNanoseconds / operations;
    }

    private static void Run(Func<int, int> side, int count) =>
        Verify.That(side(count) == count, "every operation took effect");

    private static Timing Median(IEnumerable<Timing> turns) =>
        new(turns.Median(turn => turn.Alone), turns.Median(turn => turn.Paired));

    private static string Format(double nanoseconds) =>
        nanoseconds < 10_000 ? $"{nanoseconds:N0} ns" : $"{nanoseconds / 1000:N0} µs";

    private sealed record Timing(double Alone, double Paired);

    private sealed record Result(string Name, double? Target, Timing Jni, Timing Ours, double Bytes);
}
