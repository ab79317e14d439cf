using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>Calls from Java into C#.</summary>
internal static unsafe class Upcalls
{
    /// <summary>The Dispatcher of upcalls.h. No exception may leave it: that would end the process.</summary>
    [UnmanagedCallersOnly]
    public static bool Dispatch(int callback, Value* values, Value* result)
    {
        Exception failure;
        try
        {
            if (Receiver(&values[0]) is { } holder)
            {
                *result = holder.HolderClass.CallbackAt(callback)(holder, values + 1);
                GC.KeepAlive(holder);
            }
            else
            {
                *result = Refuse(values[0].Handle);
            }

            return true;
        }
        catch (Exception exception)
        {
            // A catch block runs on top of the frames that threw, and the stack may be nearly full.
            failure = exception;
        }

        return TryThrowInJava(failure, result);
    }

    /// <summary>Converts an argument of the Java method.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Argument<T>(Value* arguments, int index)
    {
        Value* argument = &arguments[index];
        if (argument->Kind == ValueKind.Reference)
        {
            Native.Check(Native.FromJava(argument, Kinds.For<T>.Kind));
        }

        return Results.Take<T>(argument);
    }

    /// <summary>The same, with no code made for the type.</summary>
    public static object? ArgumentOfType(Value* argument, Type type)
    {
        if (argument->Kind == ValueKind.Reference)
        {
            Native.Check(Native.FromJava(argument, Kinds.Of(type)));
        }

        return Results.Take(argument, type);
    }

    /// <summary>Converts a result to a form that stays valid once managed code no longer refers to it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Value Answer<T>(T result)
    {
        Value value = Value.From(result);
        return value.Kind.IsPrimitive() || value.Kind == ValueKind.Null ? value : ToLocalReference(result, value);
    }

    // As Results.TakeHolder, but it stays in managed mode unless the holder needs a rescue.
    private static JavaPeer? Receiver(Value* value)
    {
        object? loaded = value->Cell is null ? null : Volatile.Read(ref Unsafe.AsRef<object?>(value->Cell));
        return loaded is not null && Native.IsPeerReady(value->Handle)
            ? Unsafe.As<JavaPeer>(loaded)
            : Results.TakeHolder(value);
    }

    private static Value Refuse(ulong handle) => Throwables.Create(
        "java.lang.IllegalStateException",
        handle == 0
            ? "Java called a copy of a .NET object, made by clone() or deserialization, that has no .NET half."
            : "Java called a .NET object that has been disposed.");

    private static Value ToLocalReference(object? result, Value value)
    {
        Value local;
        Native.Check(Arguments.PassDescribed(new ToJava(&local), [result], &value));
        Throwables.ThrowIfThrown(&local);
        return local;
    }

    private static bool TryThrowInJava(Exception exception, Value* result)
    {
        // If Java is out of memory or stack, the first attempt throws a JavaException, and that goes instead.
        for (int attempt = 0; attempt < 2; attempt++)
        {
            try
            {
                *result = Throwables.ToJava(exception);
                return true;
            }
            catch (Exception next)
            {
                exception = next;
            }
        }

        return false;
    }

    private readonly struct ToJava(Value* result) : INativeCall
    {
        public int Invoke(Value* values, int count) => Native.ToJava(values, result);
    }
}
