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

    private static T TakeBoxed<T>(Value* value)
    {
        Throwables.ThrowIfThrown(value);
        ValueKind kind = value->Kind;
        if (typeof(T) == typeof(NoResult))
        {
            return default!;
        }

        object? result = typeof(T) == typeof(byte?) && kind == ValueKind.Byte ? (byte)value->Bits : TakeAny(value);
        return result switch
        {
            T expected => expected,
            null when default(T) is null => default!,
            _ => throw Mismatch(result, kind, typeof(T)),
        };
    }

    private static object? TakeAny(Value* value) => value->Kind switch
    {
        ValueKind.Void or ValueKind.Null => null,
        ValueKind.Boolean => value->Bits != 0,
        ValueKind.Byte => (sbyte)value->Bits,
        ValueKind.Char => (char)value->Bits,
        ValueKind.Short => (short)value->Bits,
        ValueKind.Int => (int)value->Bits,
        ValueKind.Long => value->Bits,
        ValueKind.Float => BitConverter.Int32BitsToSingle((int)value->Bits),
        ValueKind.Double => BitConverter.Int64BitsToDouble(value->Bits),
        ValueKind.Holder => TakeHolder(value)
            ?? throw new ObjectDisposedException(nameof(JavaPeer), "Java handed over a JavaPeer that has been disposed."),
        ValueKind.Object => TakeWrapper(value),
        _ => TakeCopy(value),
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

    private static object TakeCopy(Value* value)
    {
        object copy;
        try
        {
            copy = Allocate(value->Kind, value->Length);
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

    private static object Allocate(ValueKind kind, int length) => (ValueKind)(kind - ValueKind.Array) switch
    {
        ValueKind.Boolean => new bool[length],
        ValueKind.Byte => new byte[length],
        ValueKind.Char => new char[length],
        ValueKind.Short => new short[length],
        ValueKind.Int => new int[length],
        ValueKind.Long => new long[length],
        ValueKind.Float => new float[length],
        ValueKind.Double => new double[length],
        _ => new string('\0', length),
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
