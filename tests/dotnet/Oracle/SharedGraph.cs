using System.Runtime.CompilerServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Oracle;

/// <summary>
/// A graph that threads of both runtimes change at once. No model can follow that, but none is needed: whatever a
/// thread gets hold of, by any path, must be intact. It is a stream of small islands, so its live size is steady.
/// </summary>
internal sealed class SharedGraph
{
    private const int RootSlots = 512;
    private const int IslandSize = 10;
    private const int LongestWalk = 8;

    private readonly Graph _graph;
    private readonly WeakReference<IVertex>?[] _weak = new WeakReference<IVertex>?[64];
    private readonly ConditionalWeakTable<IVertex, IVertex> _attachments = [];

    public SharedGraph(bool doors) => _graph = new Graph(doors, RootSlots) { Wander = Wander };

    /// <summary>
    /// Starts a Java thread that walks the graph, changes it, and has the holders it meets do the same.
    /// </summary>
    public JavaLoop StartJavaMutator(int seed) => new(_graph.JavaRoot.Wrapper.Call<JavaObject>("startWanderer", seed));

    public Loop StartDotNetMutator(int seed)
    {
        var random = new Random(seed);
        return new Loop(() =>
        {
            if (random.Next(8) == 0)
            {
                AddIsland(random);
            }
            else if (FindStart(random) is { } start)
            {
                Wander(start, random);
            }

            DotNetHeap.MakeGarbage(8);
        });
    }

    /// <summary>
    /// Once the mutators have stopped: what a full collection leaves is what a walk from the roots finds.
    /// </summary>
    public void AssertOnlyReachableSurvive()
    {
        Frame.Run(() => _attachments.ToList().ForEach(entry => _attachments.Remove(entry.Key)));
        Bridge.Collect();
        GC.WaitForPendingFinalizers();

        // Either half of a disposed holder can outlive the other.
        int[] inDotNet = [.. _graph.Census.Living.Where(id => id > 0)];
        int[] inJava = [.. _graph.JavaCensus.Living().Where(id => id > 0)];
        IVertex[] reachable = [.. Reach().Where(vertex => vertex.Id > 0)];
        Assert.True(reachable.Length > 100, "The graph was too dead to prove much.");
        Graph.AssertSurvivors(
            ".NET finalizers",
            reachable.Where(vertex => vertex is not JavaVertex).Select(vertex => vertex.Id),
            inDotNet);
        Graph.AssertSurvivors(
            "Java weak references",
            reachable.Where(vertex => vertex is not PlainVertex).Select(vertex => vertex.Id),
            inJava);
    }

    /// <summary>Favours low slots, so that what hangs from a root's high ones grows old undisturbed.</summary>
    private static int PickSlot(IVertex root, Random random) =>
        random.Next(1 + random.Next(1 + random.Next(root.Slots)));

    /// <summary>
    /// Returns false if the action failed because one of the vertices was disposed, as it may have been.
    /// </summary>
    private static bool UnlessDisposed(Action action, params IVertex[] involved)
    {
        try
        {
            action();
            return true;
        }
        catch (Exception failure) when (involved.Any(vertex => vertex.Id < 0) && IsAboutDisposal(failure))
        {
            return false;
        }
    }

    /// <summary>A holder that is disposed during a round trip through Java fails on the way back.</summary>
    private static bool IsAboutDisposal(Exception failure) =>
        failure is ObjectDisposedException
        || (failure is JavaException && failure.Message.Contains("disposed", StringComparison.OrdinalIgnoreCase));

    private static void Link(IVertex source, int slot, IVertex target, Random random)
    {
        if (source.CanLinkTo(target))
        {
            UnlessDisposed(() => source.Link(slot, target, random), source, target);
        }
    }

    private IVertex NewVertex(Random random) =>
        _graph.NewVertex(Graph.RandomKind(random), disposable: random.Next(8) == 0);

    private void AddIsland(Random random)
    {
        IVertex[] island = [.. Enumerable.Range(0, IslandSize).Select(_ => NewVertex(random))];
        foreach (IVertex source in island)
        {
            for (int slot = 0; slot < source.Slots - 1; slot++)
            {
                Link(source, slot, island[random.Next(IslandSize)], random);
            }
        }

        Root(island[0], random);
    }

    private void Root(IVertex vertex, Random random)
    {
        IVertex root = vertex is PlainVertex || random.Next(4) == 0 ? _graph.DotNetRoot : _graph.JavaRoot;
        Link(root, PickSlot(root, random), vertex, random);
    }

    private IVertex? FindStart(Random random) => random.Next(10) switch
    {
        0 => RecallFromJava(_graph.LastId - random.Next(2000)),
        1 when _graph.HasDoors =>
            _weak[random.Next(_weak.Length)] is { } weak && weak.TryGetTarget(out IVertex? vertex) ? vertex : null,
        2 when _graph.HasDoors => _attachments.Skip(random.Next(16))
            .Select(entry => random.Next(2) == 0 ? entry.Key : entry.Value)
            .FirstOrDefault(),
        < 5 => _graph.DotNetRoot.Follow(PickSlot(_graph.DotNetRoot, random)),
        _ => _graph.JavaRoot.Follow(PickSlot(_graph.JavaRoot, random)),
    };

    /// <summary>Reads a Java weak reference, which may bring back an island that both sides had dropped.</summary>
    private IVertex? RecallFromJava(int id) =>
        id > _graph.JavaRoot.Id && _graph.JavaCensus.Recall(id) is { } referent ? Graph.VertexOf(referent, id) : null;

    private void Wander(IVertex start, Random random)
    {
        // Most steps use no peer, since a use would rescue it and hide a missing pin. Later walks check it.
        List<IVertex> visited = [start];
        for (int step = 0; step < LongestWalk; step++)
        {
            IVertex at = visited[^1];
            if (at is PlainVertex || random.Next(3) == 0)
            {
                UnlessDisposed(at.Verify, at);
            }

            if (at.Follow(random.Next(at.Slots)) is { } next)
            {
                visited.Add(next);
            }
        }

        Change(visited[random.Next(visited.Count)], visited[random.Next(visited.Count)], random);
    }

    private void Change(IVertex one, IVertex other, Random random)
    {
        int slot = random.Next(one.Slots);
        switch (random.Next(16))
        {
            case 0:
                UnlessDisposed(() => one.Cut(slot), one);
                break;
            case 1 or 2:
                Link(one, slot, other, random);
                break;
            case 3:
                IVertex young = NewVertex(random);
                Link(young, 0, other, random);
                Link(one, slot, young, random);
                break;
            case 4:
                Root(other, random);
                break;
            case 5 when one.Id < 0:
                Root(other, random);
                (one.Referent as JavaObject)?.Dispose();
                break;
            case 6 when _graph.HasDoors && one is not JavaVertex:
                _weak[random.Next(_weak.Length)] = new WeakReference<IVertex>(one);
                break;
            case 7 when _graph.HasDoors && one is not JavaVertex:
                _attachments.AddOrUpdate(one, other);
                break;
        }
    }

    private Dictionary<int, IVertex>.ValueCollection Reach()
    {
        Dictionary<int, IVertex> reached = [];
        var pending = new Queue<IVertex>([_graph.DotNetRoot, _graph.JavaRoot]);
        while (pending.TryDequeue(out IVertex? vertex))
        {
            // A disposed wrapper leads nowhere, though another wrapper of its object may.
            bool usable = UnlessDisposed(vertex.Verify, vertex) || vertex is not JavaVertex;
            if (usable && reached.TryAdd(vertex.Id, vertex))
            {
                foreach (IVertex target in Enumerable.Range(0, vertex.Slots).Select(vertex.Follow).OfType<IVertex>())
                {
                    pending.Enqueue(target);
                }
            }
        }

        return reached.Values;
    }
}
