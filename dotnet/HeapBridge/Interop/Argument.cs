using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>An argument that has not been boxed: a primitive's kind and bits, or else any object.</summary>
internal readonly record struct Argument(ValueKind Kind, long Bits, object? Source)
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Argument Of<T>(T value) =>
        Kinds.IsPrimitive<T>() ? new(Kinds.For<T>.Kind, Value.BitsOf(value), null) : new(ValueKind.Any, 0, value);
}
