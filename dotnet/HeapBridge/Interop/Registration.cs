using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace HeapBridge.Interop;

/// <summary>Defines the classes that Java can instantiate by name.</summary>
internal static unsafe class Registration
{
    /// <param name="name">The Java class's.</param>
    /// <param name="type">A subclass of JavaPeer.</param>
    /// <param name="supertypes">The names of its Java supertypes.</param>
    /// <param name="constructors">Those of the type, or else the Invoke of <paramref name="factory"/>.</param>
    /// <param name="factory">Makes an instance.</param>
    public static JavaClass Register(
        string name,
        [DynamicallyAccessedMembers(Signatures.Methods)] Type type,
        string[] supertypes,
        MethodBase[] constructors,
        Delegate? factory)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        constructors = factory is null ? Array.FindAll(constructors, Signatures.IsCallable) : constructors;
        string[] described = Array.ConvertAll(constructors, Signatures.Describe);

        // Java can find the class, on another thread, a moment before C# has heard back.
        var defined = new TaskCompletionSource<HolderClass>();
        Callback Compile(int index, bool returnsResult)
        {
            var constructor = new ReflectedCall(constructors[index]);
            return (_, arguments, _) => Activation.Run(type, defined.Task.Result, constructor, factory, arguments);
        }

        JavaClass Define(string[] methods)
        {
            var holder = new Factory(constructors.Length, Compile);
            JavaClass.For("heapbridge.calls.Registrations")
                .Call("register", name, type.Name, supertypes, methods, described, holder);
            return JavaClass.For(name);
        }

        try
        {
            HolderClass registered = HolderClass.Define(type, supertypes, Define);
            defined.SetResult(registered);
            return registered.JavaClass;
        }
        catch
        {
            defined.SetCanceled();
            throw;
        }
    }

    /// <summary>Java keeps this holder for good, and calls it to run a C# constructor.</summary>
    private sealed class Factory(int constructors, Func<int, bool, Callback> compile)
        : JavaPeer(new HolderClass(Generated, [], constructors, compile))
    {
        private static JavaClass Generated => field ??= HolderClass.DefineInJava(nameof(Factory), default, default);
    }
}
