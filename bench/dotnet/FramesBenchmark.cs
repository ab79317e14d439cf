namespace HeapBridge.Benchmarks;

/// <summary>The stalls that a program sees under exact rounds and under deferred ones.</summary>
internal sealed class FramesBenchmark : IBenchmark
{
    private const int Frames = 3_000;
    private const int LargeHeapMegabytes = 100;

    public string Name => "frames";

    public object Measure(string[] arguments)
    {
        RoundPolicy policy = Enum.Parse<RoundPolicy>(arguments[1]);
        int liveMegabytes = int.Parse(arguments[2]);
        return arguments[0] == "Frames"
            ? FrameWorkload.Run(policy, liveMegabytes, Frames)
            : RequestWorkload.Run(policy, liveMegabytes);
    }

    public void Compare(Options options)
    {
        foreach (string workload in (string[])["Frames", "Requests"])
        {
            foreach (int liveMegabytes in (int[])[LargeHeapMegabytes, 0])
            {
                ILookup<RoundPolicy, Timings> runs = Sampling.Interleave(
                    options.Runs,
                    [RoundPolicy.Exact, RoundPolicy.Deferred],
                    policy => ChildProcess.Run<Timings>([Name, workload, $"{policy}", $"{liveMegabytes}"]));
                string title = $"{workload}, {liveMegabytes} MB live in Java";
                Print(title, runs, isLargeHeap: liveMegabytes > 0);

                if (options.PlotPath is { } path && workload == "Frames" && liveMegabytes > 0)
                {
                    FramePlot.Save(path, title, Typical(runs[RoundPolicy.Exact]), Typical(runs[RoundPolicy.Deferred]));
                }
            }
        }
    }

    private static double[] Typical(IEnumerable<Timings> runs) =>
        runs.OrderBy(run => run.P99()).ElementAt(runs.Count() / 2).Milliseconds;

    private static void Print(string title, ILookup<RoundPolicy, Timings> runs, bool isLargeHeap)
    {
        (double Exact, double Deferred) Medians(Func<Timings, double> figure) =>
            (runs[RoundPolicy.Exact].Median(figure), runs[RoundPolicy.Deferred].Median(figure));

        void Time(string name, Func<Timings, double> figure, double target)
        {
            (double exact, double deferred) = Medians(figure);
            double gain = exact / deferred;
            Table.Row(name, $"{exact:F3} ms", $"{deferred:F3} ms", $"{gain:F2}x faster", Table.AtLeast(target, gain));
        }

        void Count(string name, Func<Timings, double> figure, double? limit = null)
        {
            (double exact, double deferred) = Medians(figure);
            double ratio = deferred / exact;
            string verdict = limit is { } target ? Table.AtMost(target, ratio) : "";
            Table.Row(name, $"{exact:N0}", $"{deferred:N0}", $"{ratio:F2}x as many", verdict);
        }

        Table.Begin(title, "", "exact", "deferred", "ratio", "target");
        Time("mean", run => run.Mean(), isLargeHeap ? 8 : 1);
        Time("p99", run => run.P99(), isLargeHeap ? 20 : 1);
        Time("worst", run => run.Worst(), isLargeHeap ? 3 : 1 / 1.5);
        Count("forced Java GCs", run => run.ForcedJavaCollections);
        Count("peak peers", run => run.PeakPeers, limit: 5);
        Count("peak slots", run => run.PeakSlots);
    }
}
