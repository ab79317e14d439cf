using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Oracle;

internal enum VertexKind
{
    Plain,
    Holder,
    Java,
}

/// <summary>Makes the vertices of one graph, and knows which of them each heap still has.</summary>
internal sealed class Graph
{
    public const int SlotsPerVertex = 3;

    private int _lastId;

    public Graph(bool doors, int rootSlots)
    {
        HasDoors = doors;
        DotNetRoot = new PlainVertex(this, Census.NewWitness(++_lastId), rootSlots);
        JavaRoot = NewJavaVertex(++_lastId, rootSlots);
    }

    /// <summary>Whether .NET weak references and dependent handles may point into the graph.</summary>
    public bool HasDoors { get; }

    public Census Census { get; } = new();

    public JavaCensus JavaCensus { get; } = new();

    public PlainVertex DotNetRoot { get; }

    public JavaVertex JavaRoot { get; }

    public int LastId => Volatile.Read(ref _lastId);

    /// <summary>What a holder does when Java tells it to wander.</summary>
    public Action<IVertex, Random>? Wander { get; init; }

    public static VertexKind RandomKind(Random random) => (VertexKind)random.Next(3);

    /// <summary>The vertex at the end of an edge that was made to lead to <paramref name="id"/>.</summary>
    public static IVertex VertexOf(object referent, int id)
    {
        IVertex vertex = referent as IVertex ?? new JavaVertex((JavaObject)referent, id);
        Assert.Equal(id, vertex.Id);
        return vertex;
    }

    /// <summary>Fails unless the two sets of vertices are equal, and says which way they differ.</summary>
    public static void AssertSurvivors(string evidence, IEnumerable<int> reachable, ICollection<int> living)
    {
        AssertNoneLost(evidence, reachable, living);
        int[] leaked = [.. living.Except(reachable).Order()];
        Assert.True(
            leaked.Length == 0,
            $"By {evidence}, {leaked.Length} unreachable vertices live on: {string.Join(' ', leaked.Take(20))}");
    }

    public static void AssertNoneLost(string evidence, IEnumerable<int> reachable, ICollection<int> living)
    {
        int[] lost = [.. reachable.Except(living).Order()];
        Assert.True(
            lost.Length == 0,
            $"By {evidence}, {lost.Length} reachable vertices were LOST: {string.Join(' ', lost.Take(20))}");
    }

    /// <param name="kind">Which heap it is in, and who can refer to it.</param>
    /// <param name="finalizable">Whether a .NET vertex keeps what it reaches until its finalizer has run.</param>
    /// <param name="disposable">Gives it a negative number.</param>
    public IVertex NewVertex(VertexKind kind, bool finalizable = false, bool disposable = false)
    {
        int id = Interlocked.Increment(ref _lastId) * (disposable ? -1 : 1);
        if (kind == VertexKind.Java)
        {
            return NewJavaVertex(id, SlotsPerVertex);
        }

        Census.Witness witness = Census.NewWitness(id);
        var body = new PlainVertex(this, witness, SlotsPerVertex);
        IVertex vertex = kind == VertexKind.Plain ? body : NewHolder(body);
        witness.Owner = finalizable ? vertex : null;
        return vertex;
    }

    private HolderVertex NewHolder(PlainVertex body)
    {
        var holder = new HolderVertex(this, body);
        JavaCensus.Watch(body.Id, holder);
        return holder;
    }

    private JavaVertex NewJavaVertex(int id, int slots) =>
        new(JavaVertex.Class.New(JavaCensus.Java, id, slots), id, slots);
}
