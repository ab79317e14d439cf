using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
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

        return TakeOther<T>(value);
    }

    /// <summary>Takes a value that Java was asked for as <see cref="Kinds.Of"/> the <paramref name="type"/>.</summary>
    [StackTraceHidden]
    public static object? Take(Value* value, Type type)
    {
        Throwables.ThrowIfThrown(value);
        ValueKind kind = value->Kind;
        Type wanted = type.IsValueType ? Nullable.GetUnderlyingType(type) ?? type : type;
        object? result = TakeAny(value, wanted);
        if (result is JavaObject peer && (wanted.IsEnum || wanted == typeof(JavaClass)))
        {
            result = (wanted.IsEnum ? ToEnum(peer, wanted) : JavaClass.TryAdopt(peer)) ?? peer;
        }
        else if (result is JavaObject java && !wanted.IsInstanceOfType(java))
        {
            result = wanted.IsAssignableTo(typeof(Delegate)) ? Lambda.FunctionOf(java) ?? result
                : wanted.IsAssignableTo(typeof(Exception)) ? Throwables.ExceptionOf(java)
                : result;
        }

        bool fits = result is null ? !type.IsValueType || wanted != type : wanted.IsInstanceOfType(result);
        return fits ? result : throw Mismatch(result, kind, type);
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
    private static T TakeOther<T>(Value* value)
    {
        if (typeof(T) == typeof(NoResult))
        {
            Throwables.ThrowIfThrown(value);
            return default!;
        }

        // The commonest results need no further check.
        return value->Kind == ValueKind.Object && typeof(T) == typeof(JavaObject) ? (T)(object)TakeWrapper(value, null)
            : value->Kind == ValueKind.String && typeof(T) == typeof(string) ? (T)TakeCopy(value, typeof(string))
            : (T)Take(value, typeof(T))!;
    }

    private static object? TakeAny(Value* value, Type type) => value->Kind switch
    {
        ValueKind.Void or ValueKind.Null => null,
        ValueKind.Boolean => value->Bits != 0,
        ValueKind.Byte when type == typeof(byte) => (byte)value->Bits,
        ValueKind.Byte => (sbyte)value->Bits,
        ValueKind.Char => (char)value->Bits,
        ValueKind.Short => (short)value->Bits,
        ValueKind.Int => (int)value->Bits,
        ValueKind.Long => value->Bits,
        ValueKind.Float => BitConverter.Int32BitsToSingle((int)value->Bits),
        ValueKind.Double => BitConverter.Int64BitsToDouble(value->Bits),
        ValueKind.Holder => TakeHolder(value)
            ?? throw new ObjectDisposedException(
                nameof(JavaPeer), "Java handed over a disposed JavaPeer, or a clone of one, which has no .NET half."),
        ValueKind.Object when type.IsSubclassOf(typeof(JavaObject)) && Kinds.Of(type) == ValueKind.Object =>
            TakeWrapper(value, type) is var wrapper && wrapper.TryAdopt()
                ? wrapper
                : throw Mismatch(wrapper, ValueKind.Object, type),
        ValueKind.Object => TakeWrapper(value, null),
        ValueKind.StringArray or ValueKind.ObjectArray => TakeElements(value, type),
        _ => TakeCopy(value, type),
    };

    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicConstructors, typeof(JavaArray<>))]
    [DynamicDependency(DynamicallyAccessedMemberTypes.PublicConstructors, typeof(JavaString))]
    [DynamicDependency(DynamicallyAccessedMemberTypes.NonPublicConstructors, typeof(JavaBuffer))]
    [UnconditionalSuppressMessage("Trimming", "IL2067", Justification = "Only those wrappers are adopted.")]
    private static JavaObject TakeWrapper(Value* value, Type? subclass)
    {
        JavaObject wrapper;
        try
        {
            wrapper = subclass is null ? new JavaObject() : (JavaObject)RuntimeHelpers.GetUninitializedObject(subclass);
        }
        catch (OutOfMemoryException)
        {
            Native.Discard(value);
            throw;
        }

        wrapper.Attach(*value);
        return wrapper;
    }

    private static object TakeCopy(Value* value, Type type)
    {
        object copy;
        try
        {
            copy = value->Kind == ValueKind.String
                ? string.Create(value->Length, 0, static (_, _) => { }) // Every character is about to be written.
                : AllocateArray((ValueKind)(value->Kind - ValueKind.Array), value->Length, type);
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

    // The type only decides between byte and sbyte, which both stand for Java's byte.
    private static Array AllocateArray(ValueKind element, int length, Type type) => element switch
    {
        ValueKind.Boolean => GC.AllocateUninitializedArray<bool>(length),
        ValueKind.Byte when type == typeof(sbyte[]) => GC.AllocateUninitializedArray<sbyte>(length),
        ValueKind.Byte => GC.AllocateUninitializedArray<byte>(length),
        ValueKind.Char => GC.AllocateUninitializedArray<char>(length),
        ValueKind.Short => GC.AllocateUninitializedArray<short>(length),
        ValueKind.Int => GC.AllocateUninitializedArray<int>(length),
        ValueKind.Long => GC.AllocateUninitializedArray<long>(length),
        ValueKind.Float => GC.AllocateUninitializedArray<float>(length),
        _ => GC.AllocateUninitializedArray<double>(length),
    };

    private static Array TakeElements(Value* array, Type type)
    {
        try
        {
            Type elementType = type.GetElementType()!;
            ValueKind wanted = Kinds.Of(elementType);
            Array copy = Array.CreateInstanceFromArrayType(type, array->Length);
            object?[]? references = copy as object?[];
            for (int i = 0; i < copy.Length; i++)
            {
                Value element;
                Native.Check(Native.GetElement(array, i, wanted, &element));
                if (references is null)
                {
                    copy.SetValue(Take(&element, elementType), i);
                }
                else
                {
                    references[i] = wanted == ValueKind.String ? Take<string?>(&element) : Take(&element, elementType);
                }
            }

            return copy;
        }
        finally
        {
            Native.Discard(array);
        }
    }

    private static object? ToEnum(JavaObject constant, Type type)
    {
        ReadOnlyMemory<string> names = Enum.GetNames(type);
        int index = JavaClass.For("heapbridge.calls.LooseEnum").Call<int>("match", constant, names);
        if (index < 0)
        {
            return null;
        }

        constant.DisposeIfWrapper();
        return Enum.Parse(type, names.Span[index]);
    }

    private static InvalidCastException Mismatch(object? result, ValueKind kind, Type expected)
    {
        string actual = result switch
        {
            null => kind == ValueKind.Void ? "nothing" : "null",
            JavaObject wrapper and not JavaPeer when wrapper.IsInstanceOf("java.lang.Enum") =>
                $"{wrapper.Call<string>("name")}, a {JavaTypeOf(wrapper)},",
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
