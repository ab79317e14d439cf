namespace HeapBridge.Tests.Support;

/// <summary>
/// The usual leak: a .NET listener that holds the Java button that holds it. Both have the same number.
/// </summary>
internal sealed class Listener : JavaPeer
{
    private readonly Census.Witness _witness;

    private Listener(Census.Witness witness, int javaBytes)
        : base("java.util.function.IntSupplier")
    {
        _witness = witness;
        Button = Buttons.New(witness.Id, javaBytes);
    }

    public int Id => _witness.Id;

    public JavaObject Button { get; }

    public object? State { get; set; }

    public static Listener InCycle(Census census, int javaBytes = 0, object? state = null)
    {
        var listener = new Listener(census.NewWitness(), javaBytes) { State = state };
        listener.Button.Call("add", listener);
        return listener;
    }

    /// <summary>Makes cycles that nothing holds.</summary>
    public static void Abandon(Census census, int count) => Frame.Repeat(count, _ => InCycle(census));

    /// <summary>Makes cycles that only the Java root with the listener's number holds.</summary>
    public static void HandToJava(Census census, int count, Func<object>? state = null) => Frame.Repeat(count, _ =>
    {
        Listener listener = InCycle(census, state: state?.Invoke());
        JavaRoots.Set(listener.Id, listener);
    });

    /// <summary>Has Java call the listeners that <see cref="HandToJava"/> made first.</summary>
    public static void AssertHeldByJava(int count) => Frame.Repeat(count, id => Assert.Equal(id, JavaRoots.Ask(id)));

    /// <summary>Answers with the number, after checking that neither half of the cycle was given up.</summary>
    public int GetAsInt()
    {
        Assert.Equal(_witness.Verify(), Buttons.Id(Button));
        return Id;
    }
}
