namespace HeapBridge.Interop;

/// <summary>
/// A Java object of a registered class, while it waits for the .NET half that this thread is constructing.
/// Activation.java sees to it that this happens once for each.
/// </summary>
internal sealed unsafe class Activation
{
    [ThreadStatic]
    private static Activation? t_innermost;

    private readonly Type _type;
    private readonly nint _javaHalf;
    private readonly JavaObject _inJava;
    private JavaPeer? _adopter;

    private Activation(Type type, HolderClass holderClass, nint javaHalf, JavaObject inJava)
    {
        _type = type;
        HolderClass = holderClass;
        _javaHalf = javaHalf;
        _inJava = inJava;
    }

    public HolderClass HolderClass { get; }

    /// <summary>The activation that a new <paramref name="type"/> belongs to, if it is Java that wants one.</summary>
    public static Activation? WaitingFor(Type type) =>
        t_innermost is { _adopter: null } waiting && waiting._type == type ? waiting : null;

    /// <param name="type">What to construct.</param>
    /// <param name="holderClass">Its registered class.</param>
    /// <param name="constructor">Its constructor, or the Invoke of <paramref name="factory"/>.</param>
    /// <param name="factory">Makes an instance.</param>
    /// <param name="values">The Java object, its Activation in Java, and then the constructor's arguments.</param>
    public static void Run(
        Type type, HolderClass holderClass, ReflectedCall constructor, Delegate? factory, Value* values)
    {
        using JavaObject inJava = Upcalls.Argument<JavaObject>(values, 1);
        var activation = new Activation(type, holderClass, values[0].Reference, inJava);
        Activation? outer = t_innermost;
        t_innermost = activation;
        try
        {
            object? made = constructor.Invoke(factory, values + 2);
            if (made is null || !ReferenceEquals(made, activation._adopter))
            {
                throw new InvalidOperationException(
                    $"The factory for {holderClass.JavaClass} must return the first {type} that it constructs, and "
                    + "not a subclass, an older object or null.");
            }
        }
        catch
        {
            activation._adopter?.Abandon();
            throw;
        }
        finally
        {
            t_innermost = outer;
        }
    }

    /// <summary>Stands in for the creation of a Java half, in the constructor of JavaPeer.</summary>
    public void Adopt(JavaPeer peer, ReadOnlySpan<string> supertypes, object?[] arguments)
    {
        if (!supertypes.IsEmpty)
        {
            _inJava.Call("requireSupertypes", [supertypes.ToArray()]);
            _inJava.Call("requireArguments", ["placeholder", .. arguments]);
        }

        peer.Attach(HolderClass, _javaHalf);
        _adopter = peer;
        _inJava.Call("attach", (long)peer.Handle);
    }
}
