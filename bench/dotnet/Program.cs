namespace HeapBridge.Benchmarks;

internal static class Program
{
    private const string Usage = """
        usage: ./dev bench [frames|gen0|nopeers|walk|calls|log] [--runs N] [--plot FILE]

          --runs N     how many fresh processes each figure is the median of (default 5)
          --plot FILE  where `frames` writes an SVG plot of frame times
        """;

    private static readonly IBenchmark[] All =
    [
        new FramesBenchmark(), new Gen0Benchmark(), new NoPeersBenchmark(), new WalkBenchmark(), new CallsBenchmark(),
        new LogBenchmark(),
    ];

    private static int Main(string[] args)
    {
        if (args is [ChildProcess.Switch, string child, .. string[] arguments])
        {
            return ChildProcess.Report(All.Single(benchmark => benchmark.Name == child).Measure(arguments));
        }

        IBenchmark[] named = [.. All.Where(benchmark => benchmark.Name == args.FirstOrDefault())];
        if (Options.Parse(args[named.Length..]) is not { } options)
        {
            Console.Error.WriteLine(Usage);
            return 2;
        }

        Console.WriteLine(
            $".NET {Environment.Version}, {Environment.ProcessorCount} processors, 16 MB gen0 budget. " +
            $"Medians of {options.Runs} interleaved runs, each in a fresh process.");
        foreach (IBenchmark benchmark in named.Length > 0 ? named : All)
        {
            benchmark.Compare(options);
        }

        return 0;
    }
}
