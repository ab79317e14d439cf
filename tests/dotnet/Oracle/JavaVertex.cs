namespace HeapBridge.Tests.Oracle;

/// <summary>A passing view of a vertex in the Java heap. Edges hold the wrapper, not the view.</summary>
internal sealed class JavaVertex(JavaObject wrapper, int id, int slots = Graph.SlotsPerVertex) : IVertex
{
    public static readonly JavaClass Class = JavaClass.For("fixtures.JavaVertex");

    public int Id => id;

    public int Slots => slots;

    public JavaObject Wrapper => wrapper;

    public object Referent => wrapper;

    public void Link(int slot, IVertex target, Random random) => wrapper.Call("link", slot, target.Referent, target.Id);

    public void Cut(int slot) => wrapper.Call("cut", slot);

    public IVertex? Follow(int slot)
    {
        try
        {
            return wrapper.Call<JavaObject?>("follow", slot) is { } target
                ? Graph.VertexOf(target, LastFollowed())
                : null;
        }
        catch (ObjectDisposedException) when (id < 0 || LeadsToDisposableVertex())
        {
            return null;
        }
    }

    public void Verify() => Assert.Equal(id, wrapper.Call<int>("identify"));

    private static int LastFollowed() => Class.Call<int>("lastFollowed");

    /// <summary>
    /// Checks this wrapper first: had it been the one to throw, the last edge followed would be an older one.
    /// </summary>
    private bool LeadsToDisposableVertex()
    {
        Verify();
        return LastFollowed() < 0;
    }
}
