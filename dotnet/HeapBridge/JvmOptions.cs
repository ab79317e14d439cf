namespace HeapBridge;

/// <summary>How <see cref="Jvm.Start(JvmOptions)"/> starts the JVM.</summary>
public sealed record JvmOptions
{
    /// <summary>
    /// Folders and jars. A last component <c>*</c> means every jar in that folder, and one such as
    /// <c>h2-*.jar</c> the files that match.
    /// </summary>
    public IReadOnlyList<string> ClassPath { get; init; } = [];

    /// <summary>JVM options, one to an element, such as <c>-Xmx256m</c> or <c>-Dkey=value</c>.</summary>
    public IReadOnlyList<string> Arguments { get; init; } = [];

    /// <summary>The folder of Java 17 or later. By default JAVA_HOME, or else that of <c>java</c> on PATH.</summary>
    public string? JavaHome { get; init; }

    /// <summary>When the bridge waits for a Java collection.</summary>
    public RoundPolicy Rounds { get; init; }

    /// <summary>
    /// What to log, such as <c>gref=refs.txt,gc</c>. These items follow those in the variable HEAPBRIDGE_LOG.
    /// </summary>
    public string? Log { get; init; }

    /// <summary>
    /// How many peers the program expects at most; by default there is no limit. At 90% of it the bridge collects,
    /// and names on stderr the types that hold the most if that does not help. It refuses no peer.
    /// </summary>
    public int? ReferenceLimit
    {
        get;
        init => field = value <= 0
            ? throw new ArgumentOutOfRangeException(nameof(ReferenceLimit), value, "A limit must be positive.")
            : value;
    }
}
