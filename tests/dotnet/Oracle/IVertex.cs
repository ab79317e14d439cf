namespace HeapBridge.Tests.Oracle;

/// <summary>A vertex of a graph that spans both heaps.</summary>
internal interface IVertex
{
    /// <summary>Negative for a vertex whose peer any thread may dispose.</summary>
    int Id { get; }

    int Slots { get; }

    /// <summary>What a .NET edge to this vertex refers to: the vertex itself, or a wrapper.</summary>
    object Referent { get; }

    /// <summary>Java has no way to refer to a plain .NET object.</summary>
    bool CanLinkTo(IVertex target) => this is not JavaVertex || target is not PlainVertex;

    void Link(int slot, IVertex target, Random random);

    void Cut(int slot);

    IVertex? Follow(int slot);

    /// <summary>Fails if the vertex was finalized, freed, or mixed up with another.</summary>
    void Verify();
}
