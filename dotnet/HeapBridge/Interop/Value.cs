using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>An argument or a result. Keep in step with Value in value.h, which explains each field.</summary>
[StructLayout(LayoutKind.Explicit, Size = 32)]
internal unsafe struct Value
{
    [FieldOffset(0)] public ValueKind Kind;
    [FieldOffset(1)] public bool IsWritable;
    [FieldOffset(4)] public int Length;
    [FieldOffset(4)] public int ClassId;
    [FieldOffset(8)] public long Bits;
    [FieldOffset(8)] public ulong Handle;
    [FieldOffset(8)] public void* Data;
    [FieldOffset(16)] public void* Cell;
    [FieldOffset(24)] public nint Reference;

    /// <summary>Whether <see cref="Data"/> must point to the pinned <see cref="ContentsOf"/> the .NET object.</summary>
    public readonly bool HasContents => Kind is ValueKind.String or (> ValueKind.Array and < ValueKind.StandIn);

    /// <summary>A class as the receiver of a static call. The caller keeps it alive while that is in use.</summary>
    public static Value Of(JavaClass type) => type.AsValue with { ClassId = type.Loaded.Id };

    /// <summary>
    /// Describes a .NET value for Java. The caller keeps it alive while that is in use. A value with contents, or one
    /// that needs a stand-in, is not ready yet: <see cref="Arguments"/> does the rest.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Value From<T>(T value) =>
        Kinds.IsPrimitive<T>() ? Primitive(Kinds.For<T>.Kind, BitsOf(value)) : FromObject(value);

    /// <summary>For a <typeparamref name="T"/> that stands for a Java primitive.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static long BitsOf<T>(T value) => Unsafe.SizeOf<T>() switch
    {
        1 => typeof(T) == typeof(byte) ? Unsafe.BitCast<T, byte>(value) : Unsafe.BitCast<T, sbyte>(value),
        2 => typeof(T) == typeof(char) ? Unsafe.BitCast<T, char>(value) : Unsafe.BitCast<T, short>(value),
        4 => Unsafe.BitCast<T, int>(value),
        _ => Unsafe.BitCast<T, long>(value),
    };

    /// <summary>Fills in all that native code reads of a primitive or a peer, faster than a whole copy.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Set(ValueKind kind, int classIdOrLength, long bits)
    {
        Kind = kind;
        IsWritable = false;
        ClassId = classIdOrLength;
        Bits = bits;
    }

    /// <summary><see cref="From"/> in place, for the same reason.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Describe(object? value)
    {
        switch (value)
        {
            case int number:
                Set(ValueKind.Int, 0, number);
                break;
            case string text:
                Set(ValueKind.String, text.Length, 0);
                break;
            case JavaObject peer:
                Set(ValueKind.Object, peer.ClassId, (long)peer.Handle);
                break;
            case byte[] bytes when bytes.GetType() == typeof(byte[]):
                Set(Kinds.ArrayOf(ValueKind.Byte), bytes.Length, 0);
                IsWritable = true;
                break;
            default:
                this = FromRare(value);
                break;
        }
    }

    public static ref byte ContentsOf(object? value)
    {
        if (value is string text)
        {
            return ref Unsafe.As<char, byte>(ref Unsafe.AsRef(in text.GetPinnableReference()));
        }

        value = value switch
        {
            string[] strings => StringArrays.Pack(strings),
            ReadOnlyMemory<string?> strings => StringArrays.Pack(strings.Span),
            _ => value,
        };

        return ref value is Array array ? ref MemoryMarshal.GetArrayDataReference(array) : ref Slices.StartOf(value);
    }

    private static Value FromObject(object? value)
    {
        Value described = default;
        described.Describe(value);
        return described;
    }

    private static Value FromRare(object? value) => value switch
    {
        null => new() { Kind = ValueKind.Null },
        long number => Primitive(ValueKind.Long, number),
        bool flag => Primitive(ValueKind.Boolean, flag ? 1 : 0),
        double number => Primitive(ValueKind.Double, BitsOf(number)),
        float number => Primitive(ValueKind.Float, BitsOf(number)),
        char character => Primitive(ValueKind.Char, character),
        short number => Primitive(ValueKind.Short, number),
        sbyte number => Primitive(ValueKind.Byte, number),
        byte number => Primitive(ValueKind.Byte, number),
        JavaClass type => type.AsValue,
        Array array when Kinds.Of(array.GetType()) is > ValueKind.Array and <= ValueKind.StringArray and var kind =>
            new() { Kind = kind, Length = array.Length, IsWritable = kind != ValueKind.StringArray },
        ReadOnlyMemory<string?> strings => new() { Kind = ValueKind.StringArray, Length = strings.Length },
        _ => Slices.Describe(value) ?? new() { Kind = ValueKind.StandIn },
    };

    private static Value Primitive(ValueKind kind, long bits) => new() { Kind = kind, Bits = bits };
}
