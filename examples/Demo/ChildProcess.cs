using System.Diagnostics;
using System.Text.Json;

namespace Demo;

/// <summary>Runs this program again: each measurement wants fresh heaps, and a process gets one JVM.</summary>
internal static class ChildProcess
{
    /// <summary>The first argument of every child.</summary>
    public const string Switch = "--child";

    private const string ReportPrefix = "report: ";

    /// <summary>Returns what the child passed to <see cref="Report"/>.</summary>
    /// <param name="arguments">What follows <see cref="Switch"/>.</param>
    /// <param name="runtimeConfig">A file to use in place of this program's runtimeconfig.json.</param>
    public static T Run<T>(string[] arguments, string? runtimeConfig = null)
    {
        string[] host = runtimeConfig is null ? [] : ["exec", "--runtimeconfig", runtimeConfig];
        string assembly = typeof(ChildProcess).Assembly.Location;
        var start = new ProcessStartInfo(Environment.ProcessPath!, [.. host, assembly, Switch, .. arguments])
        {
            RedirectStandardOutput = true,
        };

        // .NET sizes generation 0 from the processor's cache. A fixed 16 MB makes machines comparable.
        start.Environment["DOTNET_GCgen0size"] = start.Environment["DOTNET_GCgen0MaxBudget"] = "0x1000000";

        using Process child = Process.Start(start)!;
        string output = child.StandardOutput.ReadToEnd();
        child.WaitForExit();
        string? report = output.Split('\n')
            .LastOrDefault(line => line.StartsWith(ReportPrefix, StringComparison.Ordinal));
        if (child.ExitCode != 0 || report is null)
        {
            Console.Error.WriteLine($"{output}The run '{string.Join(' ', arguments)}' failed ({child.ExitCode}).");
            Environment.Exit(1);
        }

        return JsonSerializer.Deserialize<T>(report[ReportPrefix.Length..])!;
    }

    /// <summary>Hands a result to the parent, and returns the child's exit code.</summary>
    public static int Report<T>(T result)
    {
        Console.WriteLine(ReportPrefix + JsonSerializer.Serialize(result));
        return 0;
    }
}
