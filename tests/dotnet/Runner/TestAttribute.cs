namespace HeapBridge.Tests.Runner;

[Flags]
internal enum Jdks
{
    V17 = 1,
    V25 = 2,
    Both = V17 | V25,
}

[Flags]
internal enum Collectors
{
    G1 = 1,
    Serial = 2,
    Parallel = 4,
    Z = 8,
    Shenandoah = 16,
    All = G1 | Serial | Parallel | Z | Shenandoah,
}

[Flags]
internal enum Policies
{
    Deferred = 1,
    Exact = 2,
    Both = Deferred | Exact,
}

/// <summary>
/// Marks a static void method, with no parameters, as a test. It runs in a process of its own for every
/// combination of <see cref="Jdks"/>, <see cref="Collectors"/> and <see cref="Policies"/>. Repeat the attribute
/// to add more.
/// </summary>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
internal sealed class TestAttribute : Attribute
{
    public Jdks Jdks { get; set; } = Jdks.Both;

    public Collectors Collectors { get; set; } = Collectors.G1;

    public Policies Policies { get; set; } = Policies.Deferred;

    /// <summary>More JVM arguments, separated by spaces.</summary>
    public string JvmArguments { get; set; } = "";

    /// <summary>
    /// NAME=value pairs, separated by spaces. .NET reads the numbers in its GC settings as hexadecimal.
    /// </summary>
    public string Environment { get; set; } = "";

    /// <summary>Leaves <c>Jvm.Start</c> to the test. JAVA_HOME names the configuration's JDK either way.</summary>
    public bool StartsJvmItself { get; set; }

    public bool CheckJni { get; set; } = true;

    /// <summary>
    /// A regular expression that the test's output must contain. Without one, any output is a failure.
    /// </summary>
    public string? ExpectedOutput { get; set; }

    /// <summary>For tests that make rounds fail on purpose.</summary>
    public bool AllowsFailedRounds { get; set; }

    public int TimeoutSeconds { get; set; } = 120;

    public IEnumerable<Configuration> Configurations() =>
        from jdk in Each(Jdks)
        from collector in Each(Collectors)
        from policy in Each(Policies)
        select new Configuration
        {
            Jdk = jdk == Jdks.V17 ? 17 : 25,
            Collector = collector,
            Rounds = policy == Policies.Exact ? RoundPolicy.Exact : RoundPolicy.Deferred,
            JvmArguments = JvmArguments,
            Environment = Environment,
            StartsJvmItself = StartsJvmItself,
            CheckJni = CheckJni,
            AllowsFailedRounds = AllowsFailedRounds,
        };

    private static IEnumerable<T> Each<T>(T flags)
        where T : struct, Enum =>
        Enum.GetValues<T>().Where(flag => int.IsPow2((int)(object)flag) && flags.HasFlag(flag));
}
