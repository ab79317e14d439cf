using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>A <c>Memory</c>, <c>ReadOnlyMemory</c> or <c>ArraySegment</c> of primitives, passed as an array.</summary>
internal static class Slices
{
    /// <summary>Null if <paramref name="value"/> is none of those.</summary>
    public static Value? Describe(object value) => Find(value, out Slice slice) ? slice.Value : null;

    public static ref byte StartOf(object? value) =>
        ref value is ValueType && Find(value, out Slice slice) ? ref slice.Start : ref Unsafe.NullRef<byte>();

    private static bool Find(object value, out Slice slice) =>
        Is<byte>(value, out slice) || Is<int>(value, out slice) || Is<char>(value, out slice)
        || Is<float>(value, out slice) || Is<double>(value, out slice) || Is<long>(value, out slice)
        || Is<short>(value, out slice) || Is<sbyte>(value, out slice) || Is<bool>(value, out slice);

    private static bool Is<T>(object value, out Slice slice)
    {
        ReadOnlyMemory<T> memory;
        switch (value)
        {
            case ReadOnlyMemory<T> readOnly:
                memory = readOnly;
                break;
            case Memory<T> writable:
                memory = writable;
                break;
            case ArraySegment<T> segment:
                memory = segment;
                break;
            default:
                slice = default;
                return false;
        }

        slice = new Slice
        {
            Start = ref Unsafe.As<T, byte>(ref MemoryMarshal.GetReference(memory.Span)),
            Value = new()
            {
                Kind = Kinds.ArrayOf(Kinds.For<T>.Kind),
                Length = memory.Length,
                IsWritable = value is not ReadOnlyMemory<T>,
            },
        };
        return true;
    }

    private ref struct Slice
    {
        public ref byte Start;
        public Value Value;
    }
}
