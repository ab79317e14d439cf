using System.Diagnostics.CodeAnalysis;
using System.Reflection;

namespace HeapBridge.Interop;

/// <summary>
/// A class that Java can instantiate by name. Java keeps this holder for good, and calls it to run a C# constructor.
/// </summary>
internal sealed unsafe class Registration : JavaPeer
{
    private static JavaClass? s_javaClass;

    // Java can find the class, on another thread, a moment before C# has heard back.
    private readonly TaskCompletionSource<HolderClass> _registered = new();
    private readonly Type _type;

    private Registration(Type type, MethodBase[] constructors, Delegate? factory)
        : base(ClassFor(constructors, factory)) => _type = type;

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
        var registration = new Registration(type, constructors, factory);
        JavaClass Define(string[] methods)
        {
            JavaClass.For("heapbridge.calls.Registrations")
                .Call("register", name, type.Name, supertypes, methods, described, registration);
            return JavaClass.For(name);
        }

        try
        {
            HolderClass registered = HolderClass.Define(type, supertypes, Define);
            registration._registered.SetResult(registered);
            return registered.JavaClass;
        }
        catch
        {
            registration._registered.SetCanceled();
            throw;
        }
    }

    private static HolderClass ClassFor(MethodBase[] constructors, Delegate? factory)
    {
        Callback Compile(int index, bool returnsResult)
        {
            var constructor = new ReflectedCall(constructors[index]);
            return (holder, arguments) =>
            {
                var registration = (Registration)holder;
                HolderClass registered = registration._registered.Task.GetAwaiter().GetResult();
                Activation.Run(registration._type, registered, constructor, factory, arguments);
                return default;
            };
        }

        s_javaClass ??= HolderClass.DefineInJava(nameof(Registration), [], []);
        return new HolderClass(s_javaClass, [], constructors.Length, Compile);
    }
}
