using System.Text.RegularExpressions;

namespace HeapBridge.Tests.Logging;

/// <summary>A reference log in a file of its own.</summary>
internal sealed partial class TestLog : IDisposable
{
    public string Path { get; } = System.IO.Path.GetTempFileName();

    /// <summary>Less the header, and the blank lines that an open log ends in.</summary>
    public string[] Lines => [.. File.ReadLines(Path).Skip(1).Where(line => line != "")];

    public static TestLog StartJvm(string moreItems = "", int? limit = null)
    {
        var log = new TestLog();
        Jvm.Start(
            Configuration.Current.JvmOptions() with { Log = $"gref={log.Path},{moreItems}", ReferenceLimit = limit });
        return log;
    }

    /// <summary>Counts what is alive at the end, and fails on any event that makes no sense where it stands.</summary>
    public (long Global, long Weak) Replay()
    {
        Dictionary<string, HashSet<string>> live = new() { ["g"] = [], ["w"] = [] };
        string printed = "";
        foreach (string line in Lines.Where(line => line[0] is '+' or '-'))
        {
            Match match = Event().Match(line);
            Assert.True(match.Success, line);
            HashSet<string> handles = live[match.Groups["kind"].Value];
            string handle = match.Groups["handle"].Value;
            Assert.True(line[0] == '+' ? handles.Add(handle) : handles.Remove(handle), line);
            if (match.Groups["source"] is { Success: true, Value: var source } && source[^1] != 'L')
            {
                Assert.True(live[source[^1] == 'G' ? "g" : "w"].Contains(source), line);
            }

            printed = match.Groups["counts"].Value;
        }

        // Threads can print counts out of order, but one has the last word.
        Assert.Equal($"grefc {live["g"].Count} gwrefc {live["w"].Count}", printed);
        return (live["g"].Count, live["w"].Count);
    }

    public void Dispose() => File.Delete(Path);

    [GeneratedRegex(@"^[+-](?<kind>[gw])[+-] (?<counts>grefc \d+ gwrefc \d+) "
        + @"(obj-handle (?<source>\S+) -> new-)?handle (?<handle>\S+) from thread '[^']*'\(\d+\)$")]
    private static partial Regex Event();
}
