using System.Diagnostics;

namespace HeapBridge.Benchmarks;

/// <summary>The cost of crossing between the runtimes, and of making peers, with the collections that follow.</summary>
internal sealed class CallsBenchmark : IBenchmark
{
    private const int Operations = 1_000_000;
    private const int BatchSize = 10_000;

    // Each runs a batch, and returns how many operations took effect.
    private static readonly OrderedDictionary<string, Func<JavaClass, int>> Batches = new()
    {
        ["static call"] = calls => Repeat(count => calls.Call<int>("increment", count)),
        ["instance call"] = InstanceCalls,
        ["new wrapper"] = calls => Repeat(count => count + calls.New().Call<int>("next", 0)),
        ["new holder"] = calls => Repeat(count => count + calls.Call<int>("applyRepeatedly", new Holder(), 1)),
        ["upcall"] = calls => calls.Call<int>("applyRepeatedly", new Holder(), BatchSize),
    };

    public string Name => "calls";

    public void Compare(Options options)
    {
        ILookup<string, Result> runs = Sampling.Interleave(
            options.Runs, [.. Batches.Keys], operation => ChildProcess.Run<Result>([Name, operation]));
        Table.Begin("Calls and peers (each new peer is also called once)", "operation", "time", ".NET allocation");
        foreach (string operation in Batches.Keys)
        {
            Table.Row(
                operation,
                $"{runs[operation].Median(run => run.Nanoseconds):N0} ns",
                $"{runs[operation].Median(run => run.Bytes):N0} bytes");
        }
    }

    public object Measure(string[] arguments)
    {
        FrameWorkload.StartJvm(RoundPolicy.Deferred, liveJavaMegabytes: 0);
        JavaClass calls = JavaClass.For("bench.Calls");
        Func<JavaClass, int> batch = Batches[arguments[0]];
        void RunBatch() => Verify.That(batch(calls) == BatchSize, "every call returned its result");

        // Both runtimes optimise in the background, after a delay.
        for (var warmUp = Stopwatch.StartNew(); warmUp.Elapsed.TotalSeconds < 1;)
        {
            RunBatch();
        }

        long bytesBefore = GC.GetAllocatedBytesForCurrentThread();
        long start = Stopwatch.GetTimestamp();
        for (int done = 0; done < Operations; done += BatchSize)
        {
            RunBatch();
        }

        return new Result(
            Stopwatch.GetElapsedTime(start).TotalNanoseconds / Operations,
            (double)(GC.GetAllocatedBytesForCurrentThread() - bytesBefore) / Operations);
    }

    private static int InstanceCalls(JavaClass calls)
    {
        JavaObject instance = calls.New();
        return Repeat(count => instance.Call<int>("next", count));
    }

    private static int Repeat(Func<int, int> operation)
    {
        int count = 0;
        for (int i = 0; i < BatchSize; i++)
        {
            count = operation(count);
        }

        return count;
    }

    private sealed record Result(double Nanoseconds, double Bytes);
}
