using System.Diagnostics.CodeAnalysis;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// A .NET object that extends a Java class or implements Java interfaces. It lives for as long as either runtime can
/// reach it, and always comes back from Java as itself.
/// </summary>
/// <remarks>
/// A public method answers the Java method of the same name, whose first letter may be a capital. A protected one
/// answers a protected one, and <see cref="JavaOverrideAttribute"/> gives a method another name. Overrides of
/// <c>ToString</c>, <c>Equals</c> and <c>GetHashCode</c> answer their Java counterparts.
/// </remarks>
[DynamicallyAccessedMembers(Signatures.Methods)]
public class JavaPeer : JavaObject
{
    /// <summary>Creates the Java half, with the constructor of its superclass that has no parameters.</summary>
    /// <param name="supertypes">
    /// The binary names of Java interfaces, such as <c>java.lang.Runnable</c>. The first may be that of a class.
    /// </param>
    /// <exception cref="JavaException">
    /// A name is not that of a type that can be extended, no Java constructor fits, or the constructor threw.
    /// </exception>
    /// <exception cref="System.Reflection.AmbiguousMatchException">Two methods fit equally well.</exception>
    /// <exception cref="InvalidOperationException">The JVM has not been started.</exception>
    protected JavaPeer(params ReadOnlySpan<string> supertypes) => Create(supertypes, []);

    /// <summary>
    /// Creates the Java half, with the public or protected constructor that Java would choose for these arguments.
    /// That constructor may call this object's methods, before the body of your own constructor has run.
    /// </summary>
    /// <param name="superclass">The binary name of a Java class, such as <c>java.io.FilterReader</c>.</param>
    /// <param name="arguments">For the constructor of <paramref name="superclass"/>.</param>
    /// <param name="interfaces">The binary names of any more interfaces to implement.</param>
    /// <inheritdoc cref="JavaPeer(ReadOnlySpan{string})" path="/exception"/>
    protected JavaPeer(string superclass, object?[] arguments, params ReadOnlySpan<string> interfaces)
    {
        ArgumentNullException.ThrowIfNull(arguments);
        Create([superclass, .. interfaces], arguments);
    }

    private protected JavaPeer(HolderClass holderClass) => Attach(holderClass, constructedByJava: 0);

    /// <summary>Calls <c>Dispose(false)</c>. It leaves the Java half alone, as other finalizers may use it.</summary>
    ~JavaPeer() => Dispose(disposing: false);

    internal HolderClass HolderClass { get; private set; }

    /// <summary>Java's <c>super</c>: the public and protected members that the Java half inherits.</summary>
    protected JavaSuper Super => new(this);

    /// <summary>
    /// Defines a Java class that Java code can load by name and instantiate, as it does with plug-ins. Each instance
    /// is the Java half of a new <typeparamref name="T"/>, whose public constructor gets Java's arguments.
    /// </summary>
    /// <param name="name">The binary name of the new class, such as <c>com.example.Audit</c>.</param>
    /// <param name="supertypes">
    /// What it extends and implements. The constructor of <typeparamref name="T"/> need not name them again.
    /// </param>
    /// <returns>The new class, which stays for the life of the process.</returns>
    /// <exception cref="JavaException">The name is taken, a supertype is wrong, or no constructor fits.</exception>
    /// <exception cref="System.Reflection.AmbiguousMatchException">Two methods fit equally well.</exception>
    /// <exception cref="InvalidOperationException">The JVM has not been started.</exception>
    public static JavaClass Register<[DynamicallyAccessedMembers(Signatures.MethodsAndConstructors)] T>(
        string name, params ReadOnlySpan<string> supertypes)
        where T : JavaPeer =>
        typeof(T).IsAbstract
            ? throw new ArgumentException($"{typeof(T)} is abstract, so Java cannot instantiate it.")
            : Registration.Register(name, typeof(T), [.. supertypes], typeof(T).GetConstructors(), factory: null);

    /// <summary>
    /// Defines a Java class that Java code can load by name and instantiate. Each instance is the Java half of a new
    /// <typeparamref name="T"/> that <paramref name="factory"/> makes, so it can be given .NET state.
    /// </summary>
    /// <param name="name">The binary name of the new class, such as <c>com.example.Audit</c>.</param>
    /// <param name="factory">
    /// Takes the Java constructor's arguments, and returns a new <typeparamref name="T"/>. It is never let go of.
    /// </param>
    /// <param name="supertypes">
    /// What it extends and implements. The constructor of <typeparamref name="T"/> need not name them again.
    /// </param>
    /// <inheritdoc cref="Register{T}(string, ReadOnlySpan{string})" path="/returns|/exception"/>
    public static JavaClass Register<[DynamicallyAccessedMembers(Signatures.Methods)] T>(
        string name, Delegate factory, params ReadOnlySpan<string> supertypes)
        where T : JavaPeer
    {
        ArgumentNullException.ThrowIfNull(factory);
        return Registration.Register(name, typeof(T), [.. supertypes], [Lambda.InvokeOf(factory.GetType())], factory);
    }

    [MemberNotNull(nameof(HolderClass))]
    internal void Attach(HolderClass holderClass, nint constructedByJava)
    {
        HolderClass = holderClass;
        if (!holderClass.NeedsFinalizer)
        {
            // Waiting for a finalizer would keep all that this refers to alive for one more collection.
            GC.SuppressFinalize(this);
        }

        Attach(holderClass.CreatePeer(constructedByJava));
    }

    /// <summary>Cuts off a peer whose constructor failed, in case it has let itself escape.</summary>
    internal void Abandon()
    {
        _ = Native.Dispose(Handle);
        GC.KeepAlive(this);
    }

    [MemberNotNull(nameof(HolderClass))]
    private void Create(ReadOnlySpan<string> supertypes, object?[] arguments)
    {
        Type type = GetType();
        if (Activation.WaitingFor(type) is { } activation)
        {
            HolderClass = activation.HolderClass;
            activation.Adopt(this, supertypes, arguments);
            return;
        }

        Attach(HolderClass.For(type, supertypes), constructedByJava: 0);
        if (HolderClass.HasSuperclass || arguments.Length != 0)
        {
            try
            {
                Super.Construct(arguments);
            }
            catch
            {
                Abandon();
                throw;
            }
        }
    }
}
