namespace HeapBridge.Tests.Runner;

/// <summary>Everything that is fixed for the life of a process: its JVM, its .NET GC and its round policy.</summary>
internal sealed record Configuration
{
    /// <summary>The configuration that this test process runs in.</summary>
    public static Configuration Current { get; set; } = new();

    /// <summary>The folder of compiled Java fixtures.</summary>
    public static string Fixtures => Path.Combine(AppContext.BaseDirectory, "java");

    public int Jdk { get; init; } = 25;

    public Collectors Collector { get; init; } = Collectors.G1;

    public RoundPolicy Rounds { get; init; } = RoundPolicy.Deferred;

    public string JvmArguments { get; init; } = "";

    public string Environment { get; init; } = "";

    public bool StartsJvmItself { get; init; }

    public bool CheckJni { get; init; } = true;

    public bool AllowsFailedRounds { get; init; }

    public string JavaHome()
    {
        string variable = $"HEAPBRIDGE_JDK{Jdk}";
        string? home = System.Environment.GetEnvironmentVariable(variable);
        return Directory.Exists(home)
            ? home
            : throw new DirectoryNotFoundException($"Set {variable} to the folder of a JDK {Jdk}.");
    }

    public string CollectorArgument() => $"-XX:+Use{Collector}GC";

    public JvmOptions JvmOptions() => new()
    {
        ClassPath = [Fixtures],
        Arguments = [CollectorArgument(), .. Words(CheckJni ? "-Xcheck:jni" : ""), .. Words(JvmArguments)],
        Rounds = Rounds,
    };

    public IEnumerable<(string Name, string Value)> Variables() =>
        Words(Environment).Select(pair => pair.Split('=', 2)).Select(parts => (parts[0], parts[1]));

    public override string ToString() =>
        string.Join(' ', Words($"jdk{Jdk} {Collector}GC {Rounds} {JvmArguments} {Environment}"));

    private static string[] Words(string text) => text.Split(' ', StringSplitOptions.RemoveEmptyEntries);
}
