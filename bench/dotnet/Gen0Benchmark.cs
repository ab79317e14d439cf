using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace HeapBridge.Benchmarks;

/// <summary>What a million old peers add to a generation 0 pause.</summary>
internal sealed class Gen0Benchmark : IBenchmark
{
    private const int OldPeerCount = 1_000_000;
    private const int Collections = 300;

    private enum OldPeers
    {
        None,
        Wrappers,
        Holders,
    }

    public string Name => "gen0";

    public void Compare(Options options)
    {
        Table.Begin(
            $"Median gen0 pause, with no old peers and with {OldPeerCount:N0}",
            "old peers", "new cycles per GC", "without them", "with them", "added", "target");

        // A collection that finds candidates does work that an idle one skips, so measure both.
        foreach (int cycles in (int[])[0, 20])
        {
            ILookup<OldPeers, double> runs = Sampling.Interleave(
                options.Runs,
                Enum.GetValues<OldPeers>(),
                old => ChildProcess.Run<double>([Name, $"{old}", $"{cycles}"]));

            void Row(string description, OldPeers old)
            {
                double without = runs[OldPeers.None].Median(), with = runs[old].Median();
                Table.Row(
                    description, $"{cycles}", $"{without:F3} ms", $"{with:F3} ms", $"{with - without:F3} ms",
                    Table.AtMost(0.1, with - without, " ms"));
            }

            Row("wrappers that .NET holds", OldPeers.Wrappers);
            Row("holders that only Java holds", OldPeers.Holders);
        }
    }

    public object Measure(string[] arguments)
    {
        OldPeers old = Enum.Parse<OldPeers>(arguments[0]);
        int cycles = int.Parse(arguments[1]);
        FrameWorkload.StartJvm(RoundPolicy.Deferred, liveJavaMegabytes: 0);

        JavaClass objectClass = JavaClass.For("java.lang.Object");
        JavaObject[] wrappers =
            [.. Enumerable.Range(0, old == OldPeers.Wrappers ? OldPeerCount : 0).Select(_ => objectClass.New())];
        JavaObject holders = ListOfHolders(old == OldPeers.Holders ? OldPeerCount : 0);
        GC.Collect(); // Each collection promotes by one generation.
        GC.Collect();

        var pauses = new List<double>(Collections);
        while (pauses.Count < Collections)
        {
            for (int id = 0; id < cycles; id++)
            {
                Listener.OnNewButton(id, dotnetBytes: 64, javaBytes: 64);
            }

            int olderCollections = GC.CollectionCount(1);
            double pause = AllocateUntilCollection().TotalMilliseconds;
            if (GC.CollectionCount(1) == olderCollections)
            {
                pauses.Add(pause);
            }
        }

        if (old != OldPeers.None)
        {
            JavaObject last = old == OldPeers.Wrappers ? wrappers[^1] : holders.Call<Holder>("get", OldPeerCount - 1);
            Verify.That(GC.GetGeneration(last) == 2, "the old peers were old");
            Verify.That(Bridge.Statistics.Peers >= OldPeerCount, "the old peers stayed alive");
        }

        GC.KeepAlive(wrappers);
        GC.KeepAlive(holders);
        return pauses.Median();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static JavaObject ListOfHolders(int count)
    {
        JavaObject list = JavaClass.For("java.util.ArrayList").New();
        for (int i = 0; i < count; i++)
        {
            list.Call("add", new Holder());
        }

        return list;
    }

    // Times the allocation that collects. The GC's own figure leaves out part of what the program waits for.
    private static TimeSpan AllocateUntilCollection()
    {
        int collections = GC.CollectionCount(0);
        TimeSpan elapsed;
        do
        {
            long start = Stopwatch.GetTimestamp();
            Garbage.Make(1024);
            elapsed = Stopwatch.GetElapsedTime(start);
        }
        while (GC.CollectionCount(0) == collections);
        return elapsed;
    }
}
