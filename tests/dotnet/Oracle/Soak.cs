using System.Diagnostics;
using System.Globalization;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Oracle;

/// <summary>The concurrent oracle at length, with an eye on memory.</summary>
internal static class Soak
{
    private const string MinutesVariable = "HEAPBRIDGE_SOAK_MINUTES";
    private const int SampleCount = 240;
    private const int SamplesPerLine = 12;
    private const double Megabyte = 1 << 20;

    private static readonly TestAttribute Choices = new()
    {
        Collectors = Collectors.All,
        Policies = Policies.Both,
        JvmArguments = "-Xms256m -Xmx256m -Xmn16m -XX:+AlwaysPreTouch",
        Environment = "DOTNET_GCgen0size=400000 DOTNET_GCgen0MaxBudget=400000",
    };

    private static readonly Gauge[] Gauges =
    [
        new("RSS MB", () => Environment.WorkingSet / Megabyte, Slack: 150),
        new(".NET MB", () => GC.GetTotalMemory(forceFullCollection: false) / Megabyte, Slack: 100),
        new("Java MB", () => JavaHeap.UsedBytes / Megabyte, Slack: 100),
        new("peers", () => Bridge.Statistics.Peers, Slack: 100_000),
        new("slots", () => Bridge.Statistics.Slots, Slack: 100_000),
        new("rounds", () => Bridge.Statistics.Rounds, Slack: double.PositiveInfinity),
        new("forced", () => Bridge.Statistics.ForcedJavaCollections, Slack: double.PositiveInfinity),
        new("freed", () => Bridge.Statistics.FreedHolders, Slack: double.PositiveInfinity),
    ];

    /// <summary>Soaks, in a child process, the first configuration that contains every filter.</summary>
    public static int Run(double minutes, string[] filters)
    {
        Configuration? configuration = Choices.Configurations().FirstOrDefault(choice =>
            filters.All(filter => choice.ToString().Contains(filter, StringComparison.OrdinalIgnoreCase)));
        if (configuration is null)
        {
            Console.Error.WriteLine("No configuration matches.");
            return 2;
        }

        Console.WriteLine($"Soaking for {minutes} minutes: {configuration}");
        using var child = new ChildProcess(((Action)MutateAndMeasure).Method, configuration, start =>
            start.Environment[MinutesVariable] = minutes.ToString(CultureInfo.InvariantCulture))
        {
            Echo = Console.WriteLine,
        };
        bool passed = child.WaitForExit(TimeSpan.FromMinutes(minutes + 3)) == TestHost.Passed
            && !child.Output.Contains("warning", StringComparison.OrdinalIgnoreCase);
        Console.WriteLine(passed ? "Nothing was lost, and memory stayed bounded." : "The soak failed.");
        return passed ? 0 : 1;
    }

    private static void MutateAndMeasure()
    {
        var duration = TimeSpan.FromMinutes(
            double.Parse(Environment.GetEnvironmentVariable(MinutesVariable)!, CultureInfo.InvariantCulture));
        var withDoors = new SharedGraph(doors: true);
        var withoutDoors = new SharedGraph(doors: false);
        List<double[]> samples = [];
        Console.WriteLine($"{"seconds",10}{string.Concat(Gauges.Select(gauge => $"{gauge.Name,10}"))}{"steps",12}");
        using (Loop first = withDoors.StartDotNetMutator(seed: 1))
        using (JavaLoop second = withDoors.StartJavaMutator(seed: 2))
        using (Loop third = withoutDoors.StartDotNetMutator(seed: 3))
        using (JavaLoop fourth = withoutDoors.StartJavaMutator(seed: 4))
        {
            var clock = Stopwatch.StartNew();
            while (samples.Count < SampleCount)
            {
                TimeSpan due = duration * (samples.Count + 1) / SampleCount;
                Thread.Sleep((int)Math.Max(0, (due - clock.Elapsed).TotalMilliseconds));
                long steps = first.Turns + second.Turns + third.Turns + fourth.Turns;
                samples.Add([.. Gauges.Select(gauge => gauge.Read())]);
                if (samples.Count % SamplesPerLine == 0)
                {
                    string figures = string.Concat(samples[^1].Select(value => $"{value,10:F0}"));
                    Console.WriteLine($"{clock.Elapsed.TotalSeconds,10:F1}{figures}{steps,12}");
                }
            }
        }

        withDoors.AssertOnlyReachableSurvive();
        withoutDoors.AssertOnlyReachableSurvive();
        foreach ((int index, Gauge gauge) in Gauges.Index())
        {
            AssertBounded(gauge, [.. samples.Select(sample => sample[index])]);
        }
    }

    /// <summary>
    /// Memory is a sawtooth, so the troughs tell: late in the run it must still come down to near its early peak.
    /// Steady growth ends at 2.25 times that peak.
    /// </summary>
    private static void AssertBounded(Gauge gauge, double[] values)
    {
        double earlyPeak = values[..(SampleCount / 3)].Max();
        double lateTrough = values[^(SampleCount / 4)..].Min();
        Assert.True(
            lateTrough <= (1.25 * earlyPeak) + gauge.Slack,
            $"{gauge.Name} keeps growing: at most {earlyPeak:F0} early in the run, at least {lateTrough:F0} late.");
    }

    /// <summary>
    /// A figure to print. <paramref name="Slack"/> is the growth that warming up explains in a short run.
    /// </summary>
    private sealed record Gauge(string Name, Func<double> Read, double Slack);
}
