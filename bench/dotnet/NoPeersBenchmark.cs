using System.Diagnostics;
using System.Text.Json.Nodes;

namespace HeapBridge.Benchmarks;

/// <summary>What heapbridge costs a program that allocates heavily and makes no peers.</summary>
internal sealed class NoPeersBenchmark : IBenchmark
{
    private const double Tolerance = 1.05;

    private enum Setup
    {
        BuiltInGc,
        Hooked,
        HookedWithJvm,
    }

    public string Name => "nopeers";

    public void Compare(Options options)
    {
        string builtInConfig = WriteConfigWithoutHook();
        Table.Begin(
            "Programs with no peers",
            "program", "built-in GC", "heapbridge", "ratio", "heapbridge, JVM started", "ratio", "target");
        foreach (string program in AllocatingPrograms.All.Keys)
        {
            ILookup<Setup, Result> runs = Sampling.Interleave(
                options.Runs,
                Enum.GetValues<Setup>(),
                setup => ChildProcess.Run<Result>(
                    [Name, program, $"{setup}"], setup == Setup.BuiltInGc ? builtInConfig : null));
            Verify.That(
                runs.SelectMany(setup => setup).DistinctBy(run => run.Checksum).Count() == 1, "all runs agreed");

            double Time(Setup setup) => runs[setup].Median(run => run.Milliseconds);
            double builtIn = Time(Setup.BuiltInGc), hooked = Time(Setup.Hooked), withJvm = Time(Setup.HookedWithJvm);
            Table.Row(
                program, $"{builtIn:N0} ms", $"{hooked:N0} ms", $"{hooked / builtIn:F2}x", $"{withJvm:N0} ms",
                $"{withJvm / builtIn:F2}x", Table.AtMost(Tolerance, Math.Max(hooked, withJvm) / builtIn));
        }
    }

    public object Measure(string[] arguments)
    {
        Setup setup = Enum.Parse<Setup>(arguments[1]);
        bool isHooked = File.ReadAllText("/proc/self/maps").Contains("libheapbridge.so");
        Verify.That(isHooked == (setup != Setup.BuiltInGc), $"the process ran as {setup}");
        if (setup == Setup.HookedWithJvm)
        {
            Jvm.Start();
        }

        long start = Stopwatch.GetTimestamp();
        long checksum = AllocatingPrograms.All[arguments[0]]();
        return new Result(Stopwatch.GetElapsedTime(start).TotalMilliseconds, checksum);
    }

    private static string WriteConfigWithoutHook()
    {
        string assembly = typeof(NoPeersBenchmark).Assembly.Location;
        JsonNode config = JsonNode.Parse(File.ReadAllText(Path.ChangeExtension(assembly, "runtimeconfig.json")))!;
        config["runtimeOptions"]!["configProperties"]!.AsObject().Remove("System.GC.Name");
        string path = Path.Combine(AppContext.BaseDirectory, "built-in-gc.runtimeconfig.json");
        File.WriteAllText(path, config.ToJsonString());
        return path;
    }

    private sealed record Result(double Milliseconds, long Checksum);
}
