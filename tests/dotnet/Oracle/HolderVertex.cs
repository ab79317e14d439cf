namespace HeapBridge.Tests.Oracle;

/// <summary>A vertex in the .NET heap that Java can refer to and call.</summary>
internal sealed class HolderVertex(Graph graph, PlainVertex body) : JavaPeer("fixtures.Vertex"), IVertex
{
    public int Id => body.Id;

    public int Slots => body.Slots;

    public object Referent => this;

    public void Link(int slot, IVertex target, Random random) => body.Link(slot, target, random);

    public void Cut(int slot) => body.Cut(slot);

    public IVertex? Follow(int slot) => body.Follow(slot);

    /// <summary>Goes through Java and back, so that both halves must be there.</summary>
    public void Verify() => Assert.Equal(Id, Call<int>("identify"));

    /// <summary>Answers Java's identify().</summary>
    public int Identify()
    {
        body.Verify();
        Assert.True(graph.JavaCensus.IsLiving(Id), $"Java's weak reference to reachable holder {Id} is cleared.");
        GC.KeepAlive(this);
        return Id;
    }

    /// <summary>Answers Java's wander().</summary>
    public void Wander(int seed) => graph.Wander?.Invoke(this, new Random(seed));
}
