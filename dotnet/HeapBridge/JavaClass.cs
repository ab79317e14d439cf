using System.Collections.Concurrent;
using System.Dynamic;
using System.Linq.Expressions;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// A Java class or interface. As an argument it stands for its <c>java.lang.Class</c>, and a result that is one can be
/// taken as a <see cref="JavaClass"/>, whichever class loader it is from.
/// </summary>
public sealed class JavaClass : IEquatable<JavaClass>, IDynamicMetaObjectProvider
{
    private static readonly ConcurrentDictionary<string, JavaClass> Known = new();

    // A class that Java handed over is held like any object, so that its loader can be collected.
    private readonly JavaObject? _wrapper;

    private JavaClass(LoadedClass loaded, JavaObject? wrapper)
    {
        Loaded = loaded;
        _wrapper = wrapper;
    }

    /// <summary>The binary name, such as <c>java.util.Map$Entry</c>.</summary>
    public string Name => field ??= For("java.lang.Class").GetMethod<string>("getName").Call(this);

    internal LoadedClass Loaded { get; }

    /// <summary>The <c>java.lang.Class</c> object.</summary>
    internal Value AsValue => _wrapper?.AsValue ?? new() { Kind = ValueKind.Reference, Reference = Loaded.Reference };

    internal bool IsPrimitive => Name is "boolean" or "byte" or "char" or "short" or "int" or "long" or "float"
        or "double" or "void";

    private static JavaClass Classes => For("heapbridge.calls.Classes");

    /// <summary>Loads and initializes a class from the class path.</summary>
    /// <param name="name">
    /// Such as <c>java.util.Map.Entry</c>, <c>java.util.Map$Entry</c>, <c>int</c> or <c>java.lang.String[]</c>.
    /// </param>
    /// <exception cref="JavaException">There is no such class, or its initializer threw.</exception>
    /// <exception cref="InvalidOperationException">The JVM has not been started.</exception>
    public static JavaClass For(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        Jvm.RequireStarted();
        return Known.GetOrAdd(name, static name => new JavaClass(LoadedClass.Load(name), null));
    }

    /// <summary>
    /// Calls the public constructor that Java would choose for these arguments. That of an inner class takes the outer
    /// instance first.
    /// </summary>
    /// <inheritdoc cref="JavaObject.Call(string, object[])" path="/exception"/>
    public JavaObject New(params object?[]? arguments) =>
        Downcalls.Call<JavaObject>(Operation.Construct, this, "<init>", Downcalls.Listed(arguments));

    /// <summary>Calls a public static method, and drops its result.</summary>
    /// <inheritdoc cref="JavaObject.Call(string, object[])" path="/exception"/>
    public void Call(string method, params object?[]? arguments) => Call<NoResult>(method, arguments);

    /// <summary>Calls a public static method, and returns its result as a <typeparamref name="T"/>.</summary>
    /// <inheritdoc cref="JavaObject.Call{T}(string, object[])" path="/exception"/>
    public T Call<T>(string method, params object?[]? arguments) =>
        Downcalls.Call<T>(Operation.CallStatic, this, method, Downcalls.Listed(arguments));

    /// <summary>Reads a public static field, such as an enum constant.</summary>
    /// <inheritdoc cref="JavaObject.GetField" path="/exception"/>
    public T GetField<T>(string name) => Downcalls.Call<T>(Operation.GetStatic, this, name, []);

    /// <summary>Writes a public static field.</summary>
    /// <inheritdoc cref="JavaObject.SetField" path="/exception"/>
    public void SetField(string name, object? value) =>
        Downcalls.Call<NoResult>(Operation.SetStatic, this, name, [value]);

    /// <summary>Looks up a public method, static or not, to call many times.</summary>
    /// <param name="name">The method's name.</param>
    /// <param name="parameterTypes">
    /// Its parameters' types, such as <c>int</c>, <c>byte[]</c>, <c>String</c> or <c>java.util.List</c>. They may be
    /// left out if it has no overloads.
    /// </param>
    /// <exception cref="JavaException">There is no such method. The message lists the candidates.</exception>
    public JavaMethod GetMethod(string name, params ReadOnlySpan<string> parameterTypes)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return new JavaMethod(this, name, parameterTypes);
    }

    /// <inheritdoc cref="GetMethod"/>
    /// <typeparam name="TResult">The form of its result, as for <see cref="Call{T}"/>.</typeparam>
    public JavaMethod<TResult> GetMethod<TResult>(string name, params ReadOnlySpan<string> parameterTypes)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return new JavaMethod<TResult>(this, name, parameterTypes);
    }

    /// <summary>Looks up a public constructor, as <see cref="GetMethod"/> does a method.</summary>
    /// <inheritdoc cref="GetMethod" path="/exception"/>
    public JavaMethod<JavaObject> GetConstructor(params ReadOnlySpan<string> parameterTypes) =>
        new(this, null, parameterTypes);

    /// <summary>A public class that this one declares or inherits, such as <c>Entry</c> in a map.</summary>
    /// <exception cref="JavaException">There is no such class.</exception>
    public JavaClass GetNestedClass(string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        return Classes.Call<JavaClass>("nested", this, name);
    }

    /// <summary>
    /// Java's cast, for an argument: overloads are chosen as if <paramref name="value"/>, which may be null, were just
    /// of this class. A receiver never needs one.
    /// </summary>
    /// <exception cref="InvalidCastException">The value is not of this class.</exception>
    public JavaCast Cast(object? value)
    {
        using JavaObject copy = StandIns.CopyUnresolved([value]);
        if (For("heapbridge.calls.Cast").Call<bool>("isPossible", this, copy))
        {
            return new JavaCast(this, value);
        }

        object? actual = value is JavaObject peer ? peer.Call<JavaClass>("getClass") : value?.GetType();
        throw new InvalidCastException($"{actual ?? "null"} cannot be cast to {Name}.");
    }

    /// <summary>
    /// An instance of this functional interface that calls <paramref name="function"/>. A delegate can be passed as it
    /// is, unless Java declares only <c>Object</c>, or compares listeners by identity.
    /// </summary>
    /// <exception cref="InvalidCastException">This is not a functional interface that the delegate fits.</exception>
    public JavaObject Implement(Delegate function)
    {
        ArgumentNullException.ThrowIfNull(function);
        return For("java.util.Objects").Call<JavaObject>("requireNonNull", Cast(function));
    }

    /// <summary>Whether both stand for the same Java class.</summary>
    public bool Equals(JavaClass? other) => other?.Loaded.Id == Loaded.Id;

    /// <inheritdoc cref="Equals(JavaClass)"/>
    public override bool Equals(object? obj) => Equals(obj as JavaClass);

    /// <inheritdoc/>
    public override int GetHashCode() => Loaded.Id;

    /// <summary>Returns <see cref="Name"/>.</summary>
    public override string ToString() => Name;

    /// <inheritdoc cref="Equals(JavaClass)"/>
    public static bool operator ==(JavaClass? left, JavaClass? right) => left?.Equals(right) ?? right is null;

    /// <summary>Whether they stand for different Java classes.</summary>
    public static bool operator !=(JavaClass? left, JavaClass? right) => !(left == right);

    DynamicMetaObject IDynamicMetaObjectProvider.GetMetaObject(Expression parameter) =>
        new JavaMetaObject(parameter, this);

    /// <summary>Null if the wrapper, which this takes over, is not of a <c>java.lang.Class</c>.</summary>
    internal static JavaClass? TryAdopt(JavaObject wrapper) =>
        Classes.Call<int>("idIfClass", wrapper) is not 0 and var id
            ? new JavaClass(default(LoadedClass) with { Id = id }, wrapper)
            : null;

    internal JavaClass? FindNestedClass(string name) => Classes.Call<JavaClass?>("nestedOrNull", this, name);
}
