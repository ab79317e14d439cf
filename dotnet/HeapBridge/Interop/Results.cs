using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>Turns what Java hands over into .NET values. Each value is consumed, even if that throws.</summary>
internal static unsafe class Results
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Take<T>(Value* value)
    {
        if (value->Kind == Kinds.For<T>.Kind && (typeof(T).IsPrimitive || typeof(T) == typeof(NoResult)))
        {
            return Unsafe.Read<T>(&value->Bits);
        }

        return TakeBoxed<T>(value);
    }

    /// <summary>
    /// The door for a holder that Java hands over. Loading it comes first and rescuing it second: the other way
    /// round, a collection between the two could start a round that the rescue knows nothing of.
    /// </summary>
    /// <returns>The holder, or null if it has been disposed.</returns>
    public static JavaPeer? TakeHolder(Value* value)
    {
        object? loaded = value->Cell is null ? null : Volatile.Read(ref Unsafe.AsRef<object?>(value->Cell));
        if (loaded is not JavaPeer holder || holder.Handle != value->Handle)
        {
            Native.Discard(value);
            return null;
        }

        int status = Native.Take(value, null);
        if (Native.IsPeerGone(status))
        {
            return null;
        }

        Native.Check(status);
        return holder;
    }

    [StackTraceHidden]
    private static T TakeBoxed<T>(Value* value)
    {
        Throwables.ThrowIfThrown(value);
        ValueKind kind = value->Kind;
        if (typeof(T) == typeof(NoResult))
        {
            return default!;
        }

        object? result = TakeAny<T>(value);
        return result switch
        {
            T expected => expected,
            null when default(T) is null => default!,
            _ => throw Mismatch(result, kind, typeof(T)),
        };
    }

    // T only decides between byte and sbyte, which both stand for Java's byte.
    private static object? TakeAny<T>(Value* value) => value->Kind switch
    {
        ValueKind.Void or ValueKind.Null => null,
        ValueKind.Boolean => value->Bits != 0,
        ValueKind.Byte when typeof(T) == typeof(byte?) => (byte)value->Bits,
        ValueKind.Byte => (sbyte)value->Bits,
        ValueKind.Char => (char)value->Bits,
        ValueKind.Short => (short)value->Bits,
        ValueKind.Int => (int)value->Bits,
        ValueKind.Long => value->Bits,
        ValueKind.Float => BitConverter.Int32BitsToSingle((int)value->Bits),
        ValueKind.Double => BitConverter.Int64BitsToDouble(value->Bits),
        ValueKind.Holder => TakeHolder(value)
            ?? throw new ObjectDisposedException(nameof(JavaPeer), "Java handed over a disposed JavaPeer."),
        ValueKind.Object => TakeWrapper(value),
        ValueKind.StringArray => StringArrays.Take(value),
        _ => TakeCopy<T>(value),
    };

    private static JavaObject TakeWrapper(Value* value)
    {
        try
        {
            var wrapper = new JavaObject();
            wrapper.Attach(*value);
            return wrapper;
        }
        catch (OutOfMemoryException)
        {
            Native.Discard(value);
            throw;
        }
    }

    private static object TakeCopy<T>(Value* value)
    {
        object copy;
        try
        {
            copy = value->Kind == ValueKind.String
                ? new string('\0', value->Length)
                : AllocateArray<T>((ValueKind)(value->Kind - ValueKind.Array), value->Length);
        }
        catch (OutOfMemoryException)
        {
            Native.Discard(value);
            throw;
        }

        fixed (byte* contents = &Value.ContentsOf(copy))
        {
            Native.Check(Native.Take(value, contents));
        }

        return copy;
    }

    private static object AllocateArray<T>(ValueKind element, int length) => element switch
    {
        ValueKind.Boolean => new bool[length],
        ValueKind.Byte => typeof(T) == typeof(sbyte[]) ? new sbyte[length] : new byte[length],
        ValueKind.Char => new char[length],
        ValueKind.Short => new short[length],
        ValueKind.Int => new int[length],
        ValueKind.Long => new long[length],
        ValueKind.Float => new float[length],
        _ => new double[length],
    };

    private static InvalidCastException Mismatch(object? result, ValueKind kind, Type expected)
    {
        string actual = result switch
        {
            null => kind == ValueKind.Void ? "nothing" : "null",
            JavaObject wrapper and not JavaPeer => "a " + JavaTypeOf(wrapper),
            _ => $"a {result.GetType()}",
        };
        return new InvalidCastException($"Java gave {actual} where C# expected a {expected}.");
    }

    private static string JavaTypeOf(JavaObject wrapper)
    {
        using (wrapper)
        using (JavaObject type = wrapper.Call<JavaObject>("getClass"))
        {
            return type.Call<string>("getTypeName");
        }
    }
}
