using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>The holder of a delegate. Lambdas.java makes it into whichever functional interface is wanted.</summary>
internal sealed class Lambda(Delegate function) : JavaPeer(Classes.GetValue(function.GetType(), DefineClass))
{
    private static readonly ConditionalWeakTable<Type, HolderClass> Classes = [];

    public Delegate Function => function;

    private static JavaClass Lambdas => JavaClass.For("heapbridge.calls.Lambdas");

    /// <summary>The delegate that a Java object calls, or null if it is not one of these.</summary>
    public static Delegate? FunctionOf(JavaObject java) => Lambdas.Call<Lambda?>("functionOf", java)?.Function;

    [UnconditionalSuppressMessage("Trimming", "IL2070", Justification = "A delegate type always keeps Invoke.")]
    public static MethodInfo InvokeOf(Type delegateType) => delegateType.GetMethod("Invoke")!;

    public override bool Equals(object? obj) => obj is Lambda other && function.Equals(other.Function);

    public override int GetHashCode() => function.GetHashCode();

    public override string ToString() => $"a C# {function.GetType()}";

    private static HolderClass DefineClass(Type delegateType)
    {
        string[] supertypes = ["heapbridge.calls.DotNetFunction"];
        JavaClass Define(string[] methods)
        {
            JavaClass defined = HolderClass.DefineInJava("Delegate", supertypes, methods);
            Lambdas.Call("declare", defined, methods[0]);
            return defined;
        }

        return HolderClass.Define(typeof(Lambda), supertypes, Define, first: InvokeOf(delegateType));
    }
}
