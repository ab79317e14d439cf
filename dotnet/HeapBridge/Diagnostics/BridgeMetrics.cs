using System.Diagnostics.Metrics;

namespace HeapBridge.Diagnostics;

/// <summary>The meter "HeapBridge". Its instruments read the counters on demand, so it costs nothing unwatched.</summary>
internal static class BridgeMetrics
{
    private const double SecondsPerNanosecond = 1e-9;

    public static void Publish()
    {
        var meter = new Meter("HeapBridge", typeof(Bridge).Assembly.GetName().Version?.ToString(3));

        meter.CreateObservableUpDownCounter(
            "heapbridge.peers", () => Bridge.Statistics.Peers, "{peer}", "Wrappers and holders that are alive.");
        meter.CreateObservableUpDownCounter(
            "heapbridge.references",
            () => Split("kind", ("global", now => now.GlobalReferences), ("weak", now => now.WeakReferences)),
            "{reference}",
            "Peers that are rooted (global), or left for Java to decide (weak).");
        meter.CreateObservableUpDownCounter(
            "heapbridge.undecided.size",
            () => Bridge.Statistics.UndecidedBytes,
            "By",
            ".NET memory that waits for Java's verdict.");

        meter.CreateObservableCounter(
            "heapbridge.rounds",
            () => Split("kind", ("exact", now => now.ExactRounds), ("deferred", now => now.Rounds - now.ExactRounds)),
            "{round}",
            "Rounds so far.");
        meter.CreateObservableCounter(
            "heapbridge.rounds.failed", () => Bridge.Statistics.Failures, "{round}", "Rounds that kept everything.");
        meter.CreateObservableCounter(
            "heapbridge.holders.freed", () => Bridge.Statistics.FreedHolders, "{peer}", "Holders neither heap reached.");
        meter.CreateObservableCounter(
            "heapbridge.collections.forced",
            () => Bridge.Statistics.ForcedJavaCollections,
            "{collection}",
            "Full Java collections that the program waited for.");
        meter.CreateObservableCounter(
            "heapbridge.collections.requested",
            () => Split(
                "runtime",
                ("java", now => now.RequestedJavaCollections),
                ("dotnet", now => now.RequestedHostCollections)),
            "{collection}",
            "Collections that pacing or the reference limit asked for.");

        meter.CreateObservableCounter(
            "heapbridge.pause.time",
            () => Bridge.Statistics.HostPauseNs * SecondsPerNanosecond,
            "s",
            "Time that the bridge has added to .NET's pauses.");
        meter.CreateObservableCounter(
            "heapbridge.collections.forced.time",
            () => Bridge.Statistics.ForcedJavaNs * SecondsPerNanosecond,
            "s",
            "Time spent waiting for forced Java collections.");
    }

    private static Measurement<long>[] Split(string tag, params (string Name, Func<BridgeStatistics, long> Read)[] parts)
    {
        BridgeStatistics now = Bridge.Statistics;
        return Array.ConvertAll(
            parts, part => new Measurement<long>(part.Read(now), new KeyValuePair<string, object?>(tag, part.Name)));
    }
}
