using System.Reflection;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>The Java class that was generated for one subclass of JavaPeer and one list of interfaces.</summary>
internal sealed unsafe class HolderClass
{
    // Weak, so that a collectible assembly can unload.
    private static readonly ConditionalWeakTable<Type, HolderClass[]> Known = [];

    private readonly string[] _interfaces;
    private readonly LoadedClass _javaClass;

    private HolderClass(Type type, string[] interfaces)
    {
        JavaClass generator = JavaClass.For("heapbridge.calls.HolderClasses");
        string methods = generator.Call<string>("describe", [.. interfaces]);
        Callbacks =
        [
            .. from line in methods.Split('\n', StringSplitOptions.RemoveEmptyEntries)
               let method = JavaMethod.Parse(line)
               let answer = method.FindAnswer(type)
               select answer is null ? null : CallbackCompiler.Compile(answer, method.HasResult),
        ];
        bool[] answered = Array.ConvertAll(Callbacks, callback => callback is not null);
        _javaClass = LoadedClass.Load(generator.Call<string>("define", [type.Name, answered, .. interfaces]));
        _interfaces = interfaces;
        NeedsFinalizer = Overrides(type, "Finalize") || Overrides(type, "Dispose", typeof(bool));
    }

    /// <summary>By the number that the generated class passes. Null where C# does not answer.</summary>
    public Callback?[] Callbacks { get; }

    public bool NeedsFinalizer { get; }

    public static HolderClass For(Type type, ReadOnlySpan<string> interfaces)
    {
        foreach (HolderClass known in KnownFor(type))
        {
            if (interfaces.SequenceEqual(known._interfaces))
            {
                return known;
            }
        }

        return Add(type, [.. interfaces]);
    }

    /// <summary>A new peer, to which the caller must attach the .NET half.</summary>
    public Value CreateJavaHalf()
    {
        LoadedClass javaClass = _javaClass;
        Value created;
        Native.Check(Native.CreateHolder(&javaClass, &created));
        Throwables.ThrowIfThrown(&created);
        return created;
    }

    private static HolderClass[] KnownFor(Type type) => Known.TryGetValue(type, out HolderClass[]? known) ? known : [];

    // Takes no lock, as loading an interface can run any Java code. A race only makes a second class.
    private static HolderClass Add(Type type, string[] interfaces)
    {
        if (interfaces.Any(string.IsNullOrEmpty))
        {
            throw new ArgumentException("The name of an interface is null or empty.", nameof(interfaces));
        }

        var added = new HolderClass(type, interfaces);
        Known.AddOrUpdate(type, [.. KnownFor(type), added]);
        return added;
    }

    private static bool Overrides(Type type, string method, params Type[] parameters) =>
        type.GetMethod(method, BindingFlags.Instance | BindingFlags.NonPublic, parameters)!.DeclaringType!
            .IsSubclassOf(typeof(JavaPeer));
}
