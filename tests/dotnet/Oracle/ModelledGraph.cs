using System.Runtime.CompilerServices;

namespace HeapBridge.Tests.Oracle;

/// <summary>
/// A seeded random graph over both heaps, beside a model of it that holds only numbers. Plain reachability in the
/// model says what must be alive. One thread at a time may use it.
/// </summary>
internal sealed class ModelledGraph
{
    private const int RootSlots = 8;
    private const int NoEdge = 0;

    private readonly Random _random;
    private readonly Graph _graph;
    private readonly double _edgesPerVertex;
    private readonly Dictionary<int, ModelVertex> _model = [];

    public ModelledGraph(int seed, bool doors)
    {
        _random = new Random(seed);
        _graph = new Graph(doors, RootSlots);

        // From scattered trees to one tangle of cycles.
        _edgesPerVertex = 1.0 + (1.5 * _random.NextDouble());
        Record(_graph.DotNetRoot);
        Record(_graph.JavaRoot);
    }

    public int ReachableCount => Reach().Count;

    public int UnreachableCount => _model.Count - ReachableCount;

    /// <summary>
    /// Adds vertices, and rewires them with a few old ones. It touches only the paths to those few, since touching a
    /// peer takes it out of its deferred round's hands.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void Mutate()
    {
        Dictionary<int, Step?> paths = Reach();
        int[] reachable = [.. paths.Keys.Where(id => paths[id] is not null)];
        List<IVertex> pool = reachable.Length == 0
            ? []
            : [.. _random.GetItems(reachable, _random.Next(6)).Select(id => Fetch(id, paths))];
        foreach (IVertex old in pool.Where(_ => _random.Next(2) == 0))
        {
            Cut(old, _random.Next(old.Slots));
        }

        for (int count = _random.Next(2, 40); count > 0; count--)
        {
            pool.Add(Record(_graph.NewVertex(Graph.RandomKind(_random), finalizable: _random.Next(6) == 0)));
        }

        for (int count = (int)(pool.Count * _edgesPerVertex); count > 0; count--)
        {
            Link(pool[_random.Next(pool.Count)], pool[_random.Next(pool.Count)]);
        }

        for (int count = _random.Next(4); count > 0; count--)
        {
            Link(_random.Next(4) == 0 ? _graph.DotNetRoot : _graph.JavaRoot, pool[_random.Next(pool.Count)]);
        }
    }

    public void DropEverything()
    {
        for (int slot = 0; slot < RootSlots; slot++)
        {
            Cut(_graph.DotNetRoot, slot);
            Cut(_graph.JavaRoot, slot);
        }
    }

    /// <summary>Holds at every moment, and touches no peer of the graph.</summary>
    public void AssertNothingLost()
    {
        Compare(Graph.AssertNoneLost);
        if (_graph.HasDoors)
        {
            Graph.AssertNoneLost(
                "long weak references",
                ReachableOtherThan(VertexKind.Java),
                Ids(vertex => vertex.LongWeak is { IsAlive: true }));
        }
    }

    /// <summary>Holds after <see cref="Bridge.Collect"/>. The model then forgets the dead.</summary>
    public void AssertOnlyReachableSurvive()
    {
        GC.WaitForPendingFinalizers();
        Compare(Graph.AssertSurvivors);
        foreach (int dead in _model.Keys.Except(Reach().Keys).ToList())
        {
            _model.Remove(dead);
        }
    }

    /// <summary>How many unreachable .NET vertices have yet to be finalized.</summary>
    public int CountLingering() => _graph.Census.Living.Except(Reach().Keys).Count();

    /// <summary>Follows every edge of the real graph, and uses every vertex.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void AssertContentsIntact()
    {
        var pending = new Queue<IVertex>([_graph.DotNetRoot, _graph.JavaRoot]);
        HashSet<int> seen = [];
        while (pending.TryDequeue(out IVertex? vertex))
        {
            vertex.Verify();
            if (!seen.Add(vertex.Id))
            {
                continue;
            }

            for (int slot = 0; slot < vertex.Slots; slot++)
            {
                IVertex? target = vertex.Follow(slot);
                Assert.Equal(_model[vertex.Id].Edges[slot], target?.Id ?? NoEdge);
                if (target is not null)
                {
                    pending.Enqueue(target);
                }
            }
        }
    }

    private void Compare(Action<string, IEnumerable<int>, ICollection<int>> assert)
    {
        int[] inDotNet = ReachableOtherThan(VertexKind.Java);
        assert(".NET finalizers", inDotNet, _graph.Census.Living);
        assert("Java weak references", ReachableOtherThan(VertexKind.Plain), _graph.JavaCensus.Living());
        if (_graph.HasDoors)
        {
            assert(".NET weak references", inDotNet, Ids(vertex => vertex.ShortWeak is { IsAlive: true }));
        }
    }

    private int[] ReachableOtherThan(VertexKind kind) => [.. Reach().Keys.Where(id => _model[id].Kind != kind)];

    private int[] Ids(Func<ModelVertex, bool> condition) => [.. _model.Keys.Where(id => condition(_model[id]))];

    private IVertex Record(IVertex vertex)
    {
        VertexKind kind = vertex switch
        {
            PlainVertex => VertexKind.Plain,
            HolderVertex => VertexKind.Holder,
            _ => VertexKind.Java,
        };
        bool watched = _graph.HasDoors && kind != VertexKind.Java;
        _model[vertex.Id] = new ModelVertex(
            kind,
            new int[vertex.Slots],
            watched ? new WeakReference(vertex) : null,
            watched ? new WeakReference(vertex, trackResurrection: true) : null);
        return vertex;
    }

    private void Link(IVertex source, IVertex target)
    {
        if (source.CanLinkTo(target))
        {
            int slot = _random.Next(source.Slots);
            source.Link(slot, target, _random);
            _model[source.Id].Edges[slot] = target.Id;
        }
    }

    private void Cut(IVertex source, int slot)
    {
        source.Cut(slot);
        _model[source.Id].Edges[slot] = NoEdge;
    }

    /// <summary>The last step of a shortest path to each reachable vertex; null for a root.</summary>
    private Dictionary<int, Step?> Reach()
    {
        Dictionary<int, Step?> paths = new() { [_graph.DotNetRoot.Id] = null, [_graph.JavaRoot.Id] = null };
        var pending = new Queue<int>(paths.Keys);
        while (pending.TryDequeue(out int id))
        {
            foreach ((int slot, int target) in _model[id].Edges.Index())
            {
                if (target != NoEdge && paths.TryAdd(target, new Step(id, slot)))
                {
                    pending.Enqueue(target);
                }
            }
        }

        return paths;
    }

    private IVertex Fetch(int id, Dictionary<int, Step?> paths)
    {
        if (paths[id] is not { } step)
        {
            return id == _graph.DotNetRoot.Id ? _graph.DotNetRoot : _graph.JavaRoot;
        }

        IVertex? vertex = Fetch(step.From, paths).Follow(step.Slot);
        Assert.Equal(id, vertex?.Id);
        return vertex!;
    }

    private sealed record Step(int From, int Slot);

    private sealed record ModelVertex(VertexKind Kind, int[] Edges, WeakReference? ShortWeak, WeakReference? LongWeak);
}
