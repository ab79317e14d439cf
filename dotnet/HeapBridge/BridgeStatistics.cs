using System.Runtime.InteropServices;

namespace HeapBridge;

/// <summary>A reading of the bridge's counters.</summary>
[StructLayout(LayoutKind.Sequential)] // As heapbridge_statistics.
public readonly record struct BridgeStatistics
{
    /// <summary>Wrappers and holders that are neither disposed, freed nor collected.</summary>
    public long Peers { get; }

    /// <summary>Slots in use: peers whose .NET objects have yet to be collected, and mirror arrays.</summary>
    public long Slots { get; }

    /// <summary>Rounds so far, exact and deferred.</summary>
    public long Rounds { get; }

    /// <summary>Rounds that waited for a full Java collection.</summary>
    public long ExactRounds { get; }

    /// <summary>Full Java collections that the program waited for.</summary>
    public long ForcedJavaCollections { get; }

    /// <summary>Java collections that pacing asked for in the background.</summary>
    public long RequestedJavaCollections { get; }

    /// <summary>.NET collections that pacing asked for.</summary>
    public long RequestedHostCollections { get; }

    /// <summary>Holders that neither heap could reach.</summary>
    public long FreedHolders { get; }

    /// <summary>Uses of a peer that a deferred round had unrooted.</summary>
    public long Rescues { get; }

    /// <summary>Failed rounds. <see cref="Bridge.LastFailure"/> has the last one's cause.</summary>
    public long Failures { get; }

    /// <summary>.NET memory that is kept, for now, until Java gives a verdict.</summary>
    public long UndecidedBytes { get; }

    /// <summary>.NET objects that rounds have walked.</summary>
    public long WalkedObjects { get; }

    /// <summary>References that rounds have written into the Java heap.</summary>
    public long MirroredEdges { get; }

    /// <summary>Nanoseconds spent walking .NET objects.</summary>
    public long WalkNs { get; }

    /// <summary>Nanoseconds spent reducing their graphs to mirrors.</summary>
    public long ReduceNs { get; }

    /// <summary>Nanoseconds that exact rounds spent writing mirrors, reading verdicts and clearing.</summary>
    public long MirrorNs { get; }

    /// <summary>Nanoseconds spent waiting for forced Java collections.</summary>
    public long ForcedJavaNs { get; }

    /// <summary>Nanoseconds that the bridge has added to .NET's pauses.</summary>
    public long HostPauseNs { get; }

    /// <summary>Peers whose Java objects are rooted: the reference log's <c>grefc</c>.</summary>
    public long GlobalReferences { get; }

    /// <summary>Peers that a round has unrooted, for Java to decide: the reference log's <c>gwrefc</c>.</summary>
    public long WeakReferences { get; }
}
