using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Oracle;

/// <summary>A vertex in the .NET heap that Java knows nothing of.</summary>
internal sealed class PlainVertex(Graph graph, Census.Witness witness, int slots) : IVertex
{
    private readonly Edge?[] _edges = new Edge?[slots];

    public int Id => witness.Id;

    public int Slots => _edges.Length;

    public object Referent => this;

    public void Link(int slot, IVertex target, Random random) =>
        Volatile.Write(
            ref _edges[slot],
            new Edge(target.Id, Oracle.Link.OfRandomKind(random, graph.HasDoors, target.Referent)));

    public void Cut(int slot) => _edges[slot] = null;

    public IVertex? Follow(int slot) =>
        Volatile.Read(ref _edges[slot]) is { } edge ? Graph.VertexOf(edge.Link.Target, edge.TargetId) : null;

    public void Verify() => witness.Verify();

    private sealed record Edge(int TargetId, Link Link);
}
