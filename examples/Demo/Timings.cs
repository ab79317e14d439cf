using System.Diagnostics;
using HeapBridge;

namespace Demo;

/// <summary>How long each step of a workload took, and what the bridge did meanwhile.</summary>
internal sealed record Timings(double[] Milliseconds, long ForcedJavaCollections, long PeakPeers, long PeakSlots)
{
    public static Timings Measure(int steps, Action step)
    {
        double[] milliseconds = new double[steps];
        long forcedBefore = Bridge.Statistics.ForcedJavaCollections;
        long peakPeers = 0, peakSlots = 0;
        for (int i = 0; i < steps; i++)
        {
            long start = Stopwatch.GetTimestamp();
            step();
            milliseconds[i] = Stopwatch.GetElapsedTime(start).TotalMilliseconds;

            BridgeStatistics now = Bridge.Statistics;
            peakPeers = Math.Max(peakPeers, now.Peers);
            peakSlots = Math.Max(peakSlots, now.Slots);
        }

        BridgeStatistics after = Bridge.Statistics;
        return after.Failures == 0
            ? new Timings(milliseconds, after.ForcedJavaCollections - forcedBefore, peakPeers, peakSlots)
            : throw new InvalidOperationException($"{after.Failures} rounds failed.");
    }

    public double Mean() => Milliseconds.Average();

    public double P99() => Milliseconds.Order().ElementAt((int)Math.Ceiling(0.99 * Milliseconds.Length) - 1);

    public double Worst() => Milliseconds.Max();
}
