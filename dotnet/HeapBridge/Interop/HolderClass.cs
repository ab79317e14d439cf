using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>A generated Java class, and the C# methods that its instances call.</summary>
internal sealed unsafe class HolderClass
{
    // Weak, so that a collectible assembly can unload.
    private static readonly ConditionalWeakTable<Type, HolderClass[]> Known = [];

    private readonly string[] _supertypes;
    private readonly Layout _layout;
    private readonly Callback?[] _callbacks;
    private readonly Func<int, bool, Callback> _compile;

    /// <param name="javaClass">The generated class.</param>
    /// <param name="supertypes">Its key among the classes of one .NET type.</param>
    /// <param name="methodCount">How many methods Java was told of.</param>
    /// <param name="compile">Makes the callback for one of those, which returns its result or drops it.</param>
    public HolderClass(JavaClass javaClass, string[] supertypes, int methodCount, Func<int, bool, Callback> compile)
    {
        JavaClass = javaClass;
        _supertypes = supertypes;
        _callbacks = new Callback[2 * methodCount];
        _compile = compile;

        var layout = new Layout { Type = javaClass.Loaded.Reference, Id = javaClass.Loaded.Id };
        Native.Check(Native.InspectHolderClass(&layout));
        _layout = layout;
    }

    public JavaClass JavaClass { get; }

    /// <summary>Whether it extends a class other than Object, whose constructor must then be run.</summary>
    public bool HasSuperclass => _layout.HasSuperclass;

    public bool NeedsFinalizer { get; private init; }

    public static HolderClass For(
        [DynamicallyAccessedMembers(Signatures.Methods)] Type type, ReadOnlySpan<string> supertypes)
    {
        foreach (HolderClass known in KnownFor(type))
        {
            if (supertypes.SequenceEqual(known._supertypes))
            {
                return known;
            }
        }

        // Takes no lock, as loading a supertype can run any Java code. A race only makes a second class.
        string[] names = [.. supertypes];
        HolderClass added = Define(type, names, methods => DefineInJava(type.Name, names, methods));
        Known.AddOrUpdate(type, [.. KnownFor(type), added]);
        return added;
    }

    /// <param name="type">A subclass of JavaPeer.</param>
    /// <param name="supertypes">The names of its Java supertypes.</param>
    /// <param name="define">Has Java define the class, given the descriptions of the type's methods.</param>
    /// <param name="first">A method to put before those.</param>
    public static HolderClass Define(
        [DynamicallyAccessedMembers(Signatures.Methods)] Type type,
        string[] supertypes,
        Func<string[], JavaClass> define,
        MethodInfo? first = null)
    {
        if (Array.Exists(supertypes, string.IsNullOrEmpty))
        {
            throw new ArgumentException("The name of a Java supertype is null or empty.", nameof(supertypes));
        }

        List<MethodInfo> declared = Signatures.DeclaredBy(type);
        List<MethodInfo> methods = declared.FindAll(Signatures.CanAnswer);
        if (first is not null)
        {
            methods.Insert(0, first);
        }

        JavaClass javaClass;
        try
        {
            javaClass = define([.. methods.ConvertAll(Signatures.Describe)]);
        }
        catch (JavaException failure) when (failure.JavaClassName == "heapbridge.calls.DotNetMethod$Ambiguity")
        {
            throw new AmbiguousMatchException($"In {type}: {failure.JavaMessage}");
        }

        Callback Compile(int index, bool returnsResult) => Callbacks.For(methods[index], returnsResult);
        return new HolderClass(javaClass, supertypes, methods.Count, Compile)
        {
            NeedsFinalizer = declared.Exists(Signatures.IsCleanUp),
        };
    }

    /// <summary>A class that only C# instantiates.</summary>
    public static JavaClass DefineInJava(
        string dotNetName, ReadOnlyMemory<string> supertypes, ReadOnlyMemory<string> methods) =>
        JavaClass.For(
            JavaClass.For("heapbridge.calls.HolderClasses").Call<string>("define", dotNetName, supertypes, methods));

    /// <summary>By the number that Upcalls.callback in Java gives it. Each is compiled when first called.</summary>
    public Callback CallbackAt(int number) => _callbacks[number] ?? Compile(number);

    /// <summary>A new peer, to which the caller must attach the .NET half.</summary>
    /// <param name="constructedByJava">A reference to its Java half, or 0 to allocate one.</param>
    public Value CreatePeer(nint constructedByJava)
    {
        Layout layout = _layout;
        Value created;
        Native.Check(Native.CreateHolder(&layout, constructedByJava, &created));
        Throwables.ThrowIfThrown(&created);
        return created;
    }

    private static HolderClass[] KnownFor(Type type) => Known.TryGetValue(type, out HolderClass[]? known) ? known : [];

    private Callback Compile(int number) => _callbacks[number] = _compile(number / 2, number % 2 == 0);

    /// <summary>Keep in step with HolderClass in holders.h.</summary>
    internal record struct Layout(nint Type, nint HandleField, nint OriginalField, int Id, bool HasSuperclass);
}
