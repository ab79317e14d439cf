using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>Builds the Java objects for .NET values that native code cannot convert in one step.</summary>
internal static class StandIns
{
    /// <summary>A new peer to pass for <paramref name="value"/>.</summary>
    /// <param name="value">One that <see cref="Value.From"/> gave the kind <see cref="ValueKind.StandIn"/>.</param>
    /// <param name="kind">StandIn if its Java object is a heapbridge.calls.StandIn, or Object if it is final.</param>
    public static JavaObject For(object value, out ValueKind kind)
    {
        kind = ValueKind.StandIn;
        switch (value)
        {
            case Array array when Kinds.JavaNameOf(array.GetType()) is [.. var elementName, '[', ']']:
                kind = ValueKind.Object;
                return Copy(array as object?[] ?? [.. array], JavaClass.For(elementName), resolve: true);
            case object?[] elements:
                using (JavaObject copy = CopyUnresolved(elements))
                {
                    return JavaClass.For("heapbridge.calls.LooseArray").New(copy);
                }

            case Array { Rank: 1 } members when members.GetType().GetElementType() is { } element
                && (Nullable.GetUnderlyingType(element) ?? element).IsEnum:
                return For(members.Cast<object?>().ToArray(), out kind);
            case JavaCast cast:
                using (JavaObject copy = CopyUnresolved([cast.Value]))
                {
                    return JavaClass.For("heapbridge.calls.Cast").New(cast.Type, copy);
                }

            case Delegate function:
                return new Lambda(function);
            case Exception exception:
                kind = ValueKind.Object;
                return Throwables.ThrowableOf(exception);
            case Enum member:
                return JavaClass.For("heapbridge.calls.LooseEnum").New(
                    Enum.GetName(member.GetType(), member)
                    ?? throw new ArgumentException($"{member} is not one member of {member.GetType()}."));
            default:
                throw new ArgumentException(
                    $"A {value.GetType()} cannot be passed to Java. Pass null, a bool, byte, sbyte, char, short, int, "
                    + "long, float, double, string, enum, delegate, exception, JavaObject or JavaClass, or an array of "
                    + "those.");
        }
    }

    /// <summary>An <c>Object[]</c> in which stand-ins stay stand-ins.</summary>
    public static JavaObject CopyUnresolved(object?[] elements) =>
        Copy(elements, JavaClass.For("java.lang.Object"), resolve: false);

    private static JavaObject Copy(object?[] elements, JavaClass elementClass, bool resolve)
    {
        if (!RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            throw new ArgumentException("An array that is passed to Java contains itself, or is nested too deeply.");
        }

        var copy = new JavaArray<object?>(elementClass, elements.Length);
        int stored = 0;
        try
        {
            for (; stored < elements.Length; stored++)
            {
                copy.Store(stored, elements[stored], resolve);
            }

            return copy;
        }
        finally
        {
            if (stored < elements.Length)
            {
                copy.Dispose();
            }
        }
    }
}
