namespace HeapBridge.Benchmarks;

internal sealed class Node
{
    public object? First { get; set; }

    public object? Second { get; set; }

    public JavaObject? Wrapper { get; set; }
}

/// <summary>Object graphs to walk. Each shape links the nodes, and returns an object that reaches them all.</summary>
internal static class Shapes
{
    public static readonly OrderedDictionary<string, Func<Node[], object>> All = new()
    {
        ["list"] = nodes => nodes.ToList(),
        ["tree"] = Tree,
        ["random"] = RandomGraph,
        ["deep chain"] = Chain,
        ["bipartite hub"] = BipartiteHub,
        ["diamond ladder"] = DiamondLadder,
        ["nested cycles"] = NestedCycles,
    };

    /// <summary>Finds the nodes that an object reaches, with no help from the bridge.</summary>
    public static IEnumerable<Node> Reach(object root)
    {
        var seen = new HashSet<object>();
        var pending = new Stack<object?>([root]);
        while (pending.TryPop(out object? next))
        {
            if (next is not null && seen.Add(next))
            {
                foreach (object? child in next is Node node ? [node.First, node.Second] : (IEnumerable<object?>)next)
                {
                    pending.Push(child);
                }
            }
        }

        return seen.OfType<Node>();
    }

    private static Node Tree(Node[] nodes)
    {
        for (int i = 0; i < nodes.Length; i++)
        {
            nodes[i].First = nodes.ElementAtOrDefault(2 * i + 1);
            nodes[i].Second = nodes.ElementAtOrDefault(2 * i + 2);
        }

        return nodes[0];
    }

    // A path through all the nodes in random order, and one more random edge from each.
    private static Node RandomGraph(Node[] nodes)
    {
        var random = new Random(1);
        foreach (Node node in nodes)
        {
            node.Second = nodes[random.Next(nodes.Length)];
        }

        Node[] shuffled = [.. nodes];
        random.Shuffle(shuffled);
        return Chain(shuffled);
    }

    private static Node Chain(Node[] nodes)
    {
        for (int i = 1; i < nodes.Length; i++)
        {
            nodes[i - 1].First = nodes[i];
        }

        return nodes[0];
    }

    // Each node of one half reaches each of the other. A mirror that dropped the hub would be quadratic.
    private static Node[] BipartiteHub(Node[] nodes)
    {
        Node[] sources = nodes[..(nodes.Length / 2)], hub = nodes[(nodes.Length / 2)..];
        foreach (Node source in sources)
        {
            source.First = hub;
        }

        return sources;
    }

    // The number of paths doubles at every diamond.
    private static Node DiamondLadder(Node[] nodes)
    {
        for (int i = 0; i < nodes.Length; i++)
        {
            bool isFork = i % 3 == 0;
            nodes[i].First = nodes.ElementAtOrDefault(isFork ? i + 1 : i - i % 3 + 3);
            nodes[i].Second = isFork ? nodes.ElementAtOrDefault(i + 2) : null;
        }

        return nodes[0];
    }

    // Each cycle lies inside the next, so no component is complete until the walk is back at its start.
    private static Node NestedCycles(Node[] nodes)
    {
        for (int i = nodes.Length / 2; i < nodes.Length; i++)
        {
            nodes[i].Second = nodes[^(i + 1)];
        }

        return Chain(nodes);
    }
}
