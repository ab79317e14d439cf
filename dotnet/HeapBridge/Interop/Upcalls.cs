using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>Keep in step with Upcall in upcalls.h, and Door in peers.h.</summary>
[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Upcall
{
    public void* Cell;
    public uint* Claim;
    public nint* Pin;
    public ulong Holder;
    public int Callback;
    public Value* Arguments;
    public Value Result;
}

/// <summary>Calls from Java into C#.</summary>
internal static unsafe class Upcalls
{
    /// <summary>The Dispatcher of upcalls.h. No exception may leave it: that would end the process.</summary>
    [UnmanagedCallersOnly]
    public static bool Dispatch(Upcall* call)
    {
        Exception failure;
        try
        {
            if ((TryEnter(call) ?? Rescue(call)) is { } holder)
            {
                holder.HolderClass.CallbackAt(call->Callback)(holder, call->Arguments, &call->Result);
                GC.KeepAlive(holder);
            }
            else
            {
                Refuse(call);
            }

            return true;
        }
        catch (Exception exception)
        {
            // A catch block runs on top of the frames that threw, and the stack may be nearly full.
            failure = exception;
        }

        return TryThrowInJava(failure, &call->Result);
    }

    /// <summary>Converts an argument of the Java method.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T Argument<T>(Value* arguments, int index) =>
        Kinds.IsPrimitive<T>() && arguments[index].Kind == Kinds.For<T>.Kind
            ? Unsafe.Read<T>(&arguments[index].Bits)
            : Convert<T>(&arguments[index]);

    /// <summary>The same, with no code made for the type.</summary>
    public static object? ArgumentOfType(Value* argument, Type type)
    {
        Prepare(argument, Kinds.Of(type));
        return Results.Take(argument, type);
    }

    /// <summary>Converts a result to a form that stays valid once managed code no longer refers to it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Answer<T>(T result, Value* answer)
    {
        if (Kinds.IsPrimitive<T>())
        {
            answer->Kind = Kinds.For<T>.Kind;
            answer->Bits = Value.BitsOf(result);
        }
        else
        {
            *answer = ToJavaValue(result);
        }
    }

    /// <summary>A primitive, null, or a local reference.</summary>
    public static Value ToJavaValue(object? result)
    {
        Value value = Value.From(result);
        return value.Kind.IsPrimitive() || value.Kind == ValueKind.Null ? value : ToLocalReference(result, value);
    }

    // The door of Results.TakeHolder, in the same order, for a holder that needs no rescue.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static JavaPeer? TryEnter(Upcall* call)
    {
        // The slot may have been recycled, even for a wrapper, but its handle then differs.
        JavaObject? peer = call->Cell is null ? null : Volatile.Read(ref Unsafe.AsRef<JavaObject?>(call->Cell));
        return peer is not null
            && peer.Handle == call->Holder
            && (Volatile.Read(ref *call->Claim) == 0 || Volatile.Read(ref *call->Pin) != 0)
            ? Unsafe.As<JavaPeer>(peer)
            : null;
    }

    // These are kept out of line: a method that calls native code pays for that in its prologue.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static JavaPeer? Rescue(Upcall* call)
    {
        var receiver = new Value { Kind = ValueKind.Holder, Handle = call->Holder, Cell = call->Cell };
        return Results.TakeHolder(&receiver);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Refuse(Upcall* call) => call->Result = Throwables.Create(
        "java.lang.IllegalStateException",
        call->Holder == 0
            ? "Java called a copy of a .NET object, made by clone() or deserialization, that has no .NET half."
            : "Java called a .NET object that has been disposed.");

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static T Convert<T>(Value* argument)
    {
        Prepare(argument, Kinds.For<T>.Kind);
        return Results.Take<T>(argument);
    }

    private static void Prepare(Value* argument, ValueKind wanted)
    {
        if (argument->Kind == ValueKind.Reference)
        {
            Native.Check(Native.FromJava(argument, wanted));
        }

        // A string parameter answers a CharSequence, so it must take a StringBuilder too.
        if (wanted == ValueKind.String && argument->Kind == ValueKind.Object)
        {
            using JavaObject java = Results.Take<JavaObject>(argument);
            *argument = ToJavaValue(java.IsInstanceOf("java.lang.CharSequence") ? java.ToString() : java);
            Native.Check(Native.FromJava(argument, wanted));
        }
    }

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
        public Value* Result => result;

        public int Invoke(Value* values, int count) => Native.ToJava(values, result);
    }
}
