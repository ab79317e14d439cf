using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>An argument or a result. Keep in step with Value in value.h, which explains each field.</summary>
[StructLayout(LayoutKind.Explicit, Size = 32)]
internal unsafe struct Value
{
    [FieldOffset(0)] public ValueKind Kind;
    [FieldOffset(4)] public int Length;
    [FieldOffset(4)] public int ClassId;
    [FieldOffset(8)] public long Bits;
    [FieldOffset(8)] public ulong Handle;
    [FieldOffset(8)] public void* Data;
    [FieldOffset(16)] public void* Cell;
    [FieldOffset(24)] public nint Reference;

    /// <summary>Whether <see cref="Data"/> must point to the pinned <see cref="ContentsOf"/> the .NET object.</summary>
    public readonly bool HasContents => Kind is ValueKind.String or > ValueKind.Array;

    /// <summary>A class as the receiver of a static call.</summary>
    public static Value Of(JavaClass type) =>
        new() { Kind = ValueKind.Reference, ClassId = type.Loaded.Id, Reference = type.Loaded.Reference };

    /// <summary>Describes a .NET value for Java. The caller keeps it alive while that is in use.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Value From<T>(T value) => value switch
    {
        int number => Primitive(ValueKind.Int, number),
        string text => new() { Kind = ValueKind.String, Length = text.Length },
        long number => Primitive(ValueKind.Long, number),
        bool flag => Primitive(ValueKind.Boolean, flag ? 1 : 0),
        double number => Primitive(ValueKind.Double, BitConverter.DoubleToInt64Bits(number)),
        JavaObject peer => peer.AsValue,
        _ => FromRare(value),
    };

    public static ref byte ContentsOf(object? value)
    {
        if (value is string text)
        {
            return ref Unsafe.As<char, byte>(ref Unsafe.AsRef(in text.GetPinnableReference()));
        }

        if (value is string[] strings)
        {
            value = StringArrays.Pack(strings);
        }

        return ref value is Array array ? ref MemoryMarshal.GetArrayDataReference(array) : ref Unsafe.NullRef<byte>();
    }

    private static Value FromRare(object? value) => value switch
    {
        null => new() { Kind = ValueKind.Null },
        float number => Primitive(ValueKind.Float, BitConverter.SingleToInt32Bits(number)),
        char character => Primitive(ValueKind.Char, character),
        short number => Primitive(ValueKind.Short, number),
        sbyte number => Primitive(ValueKind.Byte, number),
        byte number => Primitive(ValueKind.Byte, unchecked((sbyte)number)),
        JavaClass type => new() { Kind = ValueKind.Reference, Reference = type.Loaded.Reference },
        Array array when Kinds.Of(array.GetType()) is > ValueKind.Array and var kind =>
            new() { Kind = kind, Length = array.Length },
        _ => throw new ArgumentException(
            $"A {value.GetType()} cannot be passed to Java. Pass null, a bool, byte, sbyte, char, short, int, long, "
            + "float, double or string, an array of one of those, a JavaObject or a JavaClass."),
    };

    private static Value Primitive(ValueKind kind, long bits) => new() { Kind = kind, Bits = bits };
}
