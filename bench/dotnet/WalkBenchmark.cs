using System.Runtime.CompilerServices;

namespace HeapBridge.Benchmarks;

/// <summary>
/// What the bridge takes to walk and reduce a graph that only Java holds, against what the .NET collector takes to
/// mark the same objects, at the same addresses, while .NET holds them too.
/// </summary>
internal sealed class WalkBenchmark : IBenchmark
{
    private const int NodesPerPeer = 100;
    private const int NodeBytes = 40;
    private const int Collections = 5;

    public string Name => "walk";

    public void Compare(Options options)
    {
        Table.Begin(
            $"Walking and reducing a graph in which one object in {NodesPerPeer} has a wrapper",
            "shape", "objects", "holders", ".NET mark", "walk", "reduce", "mirrored edges", "ratio", "target");
        foreach (string shape in Shapes.All.Keys)
        {
            (int Nodes, int Holders)[] sizes =
            [
                .. from nodes in (int[])[100_000, 1_000_000]
                   from holders in (int[])[1, nodes / NodesPerPeer]
                   select (nodes, holders),
            ];
            ILookup<(int Nodes, int Holders), Result> runs = Sampling.Interleave(
                options.Runs,
                sizes,
                size => ChildProcess.Run<Result>([Name, shape, $"{size.Nodes}", $"{size.Holders}"]));
            foreach (IGrouping<(int Nodes, int Holders), Result> size in runs)
            {
                double ratio = size.Median(run => (run.WalkMs + run.ReduceMs) / run.MarkMs);
                Table.Row(
                    shape, $"{size.Key.Nodes:N0}", $"{size.Key.Holders:N0}",
                    $"{size.Median(run => run.MarkMs):F2} ms", $"{size.Median(run => run.WalkMs):F2} ms",
                    $"{size.Median(run => run.ReduceMs):F2} ms", $"{size.Median(run => run.MirroredEdges):N0}",
                    $"{ratio:F1}x", Table.AtMost(6, ratio));
            }
        }
    }

    public object Measure(string[] arguments)
    {
        int nodes = int.Parse(arguments[1]), holders = int.Parse(arguments[2]);
        FrameWorkload.StartJvm(RoundPolicy.Exact, liveJavaMegabytes: 0);
        JavaObject javaRoots = JavaClass.For("java.util.ArrayList").New();
        var dotnetRoots = new List<Holder>();
        using var timer = new MarkTimer();

        // What the collector marks besides the graph is measured first, and subtracted.
        MarkTimer.Mark[] withoutGraph = Repeat(timer.Collect);
        Build(Shapes.All[arguments[0]], nodes, holders, javaRoots, dotnetRoots);
        GC.Collect(); // Each collection promotes by one generation.
        GC.Collect();
        MarkTimer.Mark[] withGraph = Repeat(timer.Collect);
        Verify.That(withGraph.All(mark => mark.Bytes >= (long)nodes * NodeBytes), "the mark events covered the graph");
        double markMs = withGraph.Median(mark => mark.Duration.TotalMilliseconds)
            - withoutGraph.Median(mark => mark.Duration.TotalMilliseconds);

        dotnetRoots.Clear();
        Result[] rounds = Repeat(() =>
        {
            BridgeStatistics before = Bridge.Statistics;
            GC.Collect();
            BridgeStatistics after = Bridge.Statistics;
            Verify.That(after.WalkedObjects - before.WalkedObjects >= nodes, "the round walked the whole graph");
            return new Result(
                markMs, (after.WalkNs - before.WalkNs) / 1e6, (after.ReduceNs - before.ReduceNs) / 1e6,
                after.MirroredEdges - before.MirroredEdges);
        });

        Node[] survivors = [.. Shapes.Reach(javaRoots.Call<Holder>("get", 0).Target!)];
        int wrappers = survivors.Sum(node => node.Wrapper?.Call<int>("next", 0) ?? 0);
        Verify.That(survivors.Length == nodes && wrappers == nodes / NodesPerPeer, "the graph survived");
        return rounds.OrderBy(round => round.WalkMs + round.ReduceMs).ElementAt(Collections / 2);
    }

    private static T[] Repeat<T>(Func<T> collect) => [.. Enumerable.Range(0, Collections).Select(_ => collect())];

    // The first holder reaches everything; the others, and the wrappers, are spread evenly over the nodes.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Build(
        Func<Node[], object> link, int nodeCount, int holderCount, JavaObject javaRoots, List<Holder> dotnetRoots)
    {
        Node[] nodes = [.. Enumerable.Range(0, nodeCount).Select(_ => new Node())];
        JavaClass wrapped = JavaClass.For("bench.Calls");
        for (int i = NodesPerPeer - 1; i < nodeCount; i += NodesPerPeer)
        {
            nodes[i].Wrapper = wrapped.New();
        }

        for (int i = 0; i < holderCount; i++)
        {
            dotnetRoots.Add(new Holder(i == 0 ? link(nodes) : nodes[i * NodesPerPeer]));
            javaRoots.Call("add", dotnetRoots[i]);
        }
    }

    private sealed record Result(double MarkMs, double WalkMs, double ReduceMs, long MirroredEdges);
}
