using System.Collections.Concurrent;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>A Java class or interface. As an argument, it stands for its <c>java.lang.Class</c>.</summary>
public sealed class JavaClass
{
    private static readonly ConcurrentDictionary<string, JavaClass> Known = new();

    private JavaClass(string name)
    {
        Name = name;
        Loaded = LoadedClass.Load(name);
    }

    /// <summary>The binary name, such as <c>java.util.Map$Entry</c>.</summary>
    public string Name { get; }

    internal LoadedClass Loaded { get; }

    /// <summary>Loads and initializes a class from the class path.</summary>
    /// <param name="name">The binary name, such as <c>java.util.Map$Entry</c>.</param>
    /// <exception cref="JavaException">There is no such class, or its initializer threw.</exception>
    /// <exception cref="InvalidOperationException">The JVM has not been started.</exception>
    public static JavaClass For(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        Jvm.RequireStarted();
        return Known.GetOrAdd(name, static name => new JavaClass(name));
    }

    /// <summary>Calls the public constructor that Java would choose for these arguments.</summary>
    /// <inheritdoc cref="JavaObject.Call(string, object[])" path="/exception"/>
    public JavaObject New(params object?[]? arguments) =>
        Downcalls.Call<JavaObject>(Operation.Construct, this, Value.Of(this), "<init>", arguments);

    /// <summary>Calls a public static method, and drops its result.</summary>
    /// <inheritdoc cref="JavaObject.Call(string, object[])" path="/exception"/>
    public void Call(string method, params object?[]? arguments) => Call<NoResult>(method, arguments);

    /// <summary>Calls a public static method, and returns its result as a <typeparamref name="T"/>.</summary>
    /// <inheritdoc cref="JavaObject.Call{T}(string, object[])" path="/exception"/>
    public T Call<T>(string method, params object?[]? arguments) =>
        Downcalls.Call<T>(Operation.CallStatic, this, Value.Of(this), method, arguments);

    /// <summary>Reads a public static field, such as an enum constant.</summary>
    /// <exception cref="JavaException">There is no such field.</exception>
    /// <exception cref="InvalidCastException">Its value is not a <typeparamref name="T"/>.</exception>
    public T GetField<T>(string name)
    {
        ArgumentNullException.ThrowIfNull(name);
        return For("heapbridge.calls.Classes").Call<T>("staticField", this, name);
    }

    /// <summary>Returns <see cref="Name"/>.</summary>
    public override string ToString() => Name;
}
