using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// Java's <c>super</c>, for a <see cref="JavaPeer"/>: the public and protected methods and fields that its Java half
/// inherits, static ones too.
/// </summary>
public readonly struct JavaSuper
{
    private readonly JavaPeer _peer;

    internal JavaSuper(JavaPeer peer) => _peer = peer;

    /// <summary>Calls the inherited method, even if C# overrides it, and drops its result.</summary>
    /// <inheritdoc cref="JavaObject.Call(string, object[])" path="/exception"/>
    public void Call(string method, params object?[]? arguments) => Call<NoResult>(method, arguments);

    /// <summary>Calls the inherited method, even if C# overrides it, and returns its result.</summary>
    /// <inheritdoc cref="JavaObject.Call{T}(string, object[])" path="/exception"/>
    public T Call<T>(string method, params object?[]? arguments) =>
        method == "<init>"
            ? throw new ArgumentException("Pass the Java constructor's arguments to JavaPeer's.", nameof(method))
            : Use<T>(method, Downcalls.Listed(arguments));

    /// <summary>Reads an inherited field.</summary>
    /// <exception cref="JavaException">There is no such field.</exception>
    /// <exception cref="InvalidCastException">Its value is not a <typeparamref name="T"/>.</exception>
    /// <exception cref="ObjectDisposedException">The peer was disposed or freed.</exception>
    public T GetField<T>(string name) => Use<T>("get$$" + name, []);

    /// <summary>Writes an inherited field.</summary>
    /// <exception cref="JavaException">There is no such field, it is final, or the value does not fit.</exception>
    /// <exception cref="ObjectDisposedException">The peer was disposed or freed.</exception>
    public void SetField(string name, object? value) => Use<NoResult>("set$$" + name, [value]);

    internal void Construct(object?[] arguments) => Use<NoResult>("<init>", arguments);

    // Supers.java reads the names.
    private T Use<T>(string member, ReadOnlySpan<object?> arguments) =>
        Downcalls.Call<T>(Operation.CallSuper, _peer, member, arguments);
}
