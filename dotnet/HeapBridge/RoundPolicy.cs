namespace HeapBridge;

/// <summary>When the bridge waits for Java to say which objects it still uses.</summary>
public enum RoundPolicy
{
    /// <summary>
    /// An ordinary .NET collection does not wait: Java's own collections decide later. <see cref="GC.Collect()"/>
    /// and memory pressure still wait.
    /// </summary>
    Deferred = 0,

    /// <summary>
    /// Every .NET collection that finds an object which only Java may be using waits for a full Java collection.
    /// </summary>
    Exact = 1,
}
