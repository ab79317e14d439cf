using System.Collections.Concurrent;
using System.Diagnostics;

namespace HeapBridge.Tests.Runner;

/// <summary>Runs test cases side by side and reports on them.</summary>
internal static class TestSuite
{
    private const int Processes = 2;

    private static readonly ConcurrentDictionary<int, bool> HasShenandoahByJdk = new();

    public static int Run(List<TestCase> tests)
    {
        if (tests.Count == 0)
        {
            Console.Error.WriteLine("No test matches.");
            return 2;
        }

        var queue = new ConcurrentQueue<TestCase>(tests);
        var passed = new ConcurrentQueue<TestCase>();
        var failed = new ConcurrentQueue<TestCase>();
        Thread[] workers =
            [.. Enumerable.Range(0, Processes).Select(_ => new Thread(() => Drain(queue, passed, failed)))];
        Array.ForEach(workers, worker => worker.Start());
        Array.ForEach(workers, worker => worker.Join());

        foreach (TestCase test in failed)
        {
            Console.WriteLine($"failed: {test}");
        }

        Console.WriteLine($"{passed.Count} passed, {failed.Count} failed");
        return failed.IsEmpty ? 0 : 1;
    }

    private static void Drain(
        ConcurrentQueue<TestCase> queue, ConcurrentQueue<TestCase> passed, ConcurrentQueue<TestCase> failed)
    {
        while (queue.TryDequeue(out TestCase? test))
        {
            var clock = Stopwatch.StartNew();
            string? problem;
            try
            {
                if (LacksCollector(test.Configuration))
                {
                    Console.WriteLine($"left out, as this JDK was built without Shenandoah: {test}");
                    continue;
                }

                problem = test.Run();
            }
            catch (DirectoryNotFoundException missingJdk)
            {
                problem = missingJdk.Message;
            }

            (problem is null ? passed : failed).Enqueue(test);
            string line = $"{clock.Elapsed.TotalSeconds,5:F1} s  {test}";
            Console.WriteLine(problem is null
                ? $"ok   {line}"
                : $"FAIL {line}\n    {problem.TrimEnd().ReplaceLineEndings("\n    ")}");
        }
    }

    /// <summary>Shenandoah is the one collector that some vendors leave out.</summary>
    private static bool LacksCollector(Configuration configuration) =>
        configuration.Collector == Collectors.Shenandoah && !HasShenandoahByJdk.GetOrAdd(configuration.Jdk, _ =>
        {
            var start = new ProcessStartInfo(
                Path.Combine(configuration.JavaHome(), "bin", "java"), [configuration.CollectorArgument(), "-version"])
            {
                RedirectStandardOutput = true,
                RedirectStandardError = true,
            };
            using Process java = Process.Start(start)!;
            java.WaitForExit();
            return java.ExitCode == 0;
        });
}
