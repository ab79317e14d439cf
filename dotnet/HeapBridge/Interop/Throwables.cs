using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>Keep in step with ThrowableParts in throwables.h.</summary>
[StructLayout(LayoutKind.Sequential)]
internal struct ThrowableParts
{
    public Value Carrier;
    public Value Wrapper;
    public Value ClassName;
    public Value Message;
    public Value Cause;
    public nint FallbackClassName;
}

/// <summary>Carries exceptions between the runtimes, so that each comes back to its own as itself.</summary>
internal static unsafe class Throwables
{
    // Java allows causes to form a cycle.
    private const int MaxCauses = 32;

    [StackTraceHidden]
    public static void ThrowIfThrown(Value* value)
    {
        if (value->Kind == ValueKind.Thrown)
        {
            Throw(value);
        }
    }

    /// <summary>What Java should throw in place of <paramref name="exception"/>.</summary>
    public static Value ToJava(Exception exception)
    {
        if (exception is JavaException { Throwable: { } original })
        {
            try
            {
                return AsThrown(original);
            }
            catch (ObjectDisposedException)
            {
                // The original is gone, so this travels like any other .NET exception.
            }
        }

        string message = $"{exception.GetType()}: {exception.Message}";
        return Create("heapbridge.DotNetException", message, new Carrier(exception));
    }

    public static Value Create(string className, params object?[] arguments)
    {
        using JavaObject throwable = JavaClass.For(className).New(arguments);
        return AsThrown(throwable);
    }

    private static Value AsThrown(JavaObject throwable) => Upcalls.Answer(throwable) with { Kind = ValueKind.Thrown };

    [DoesNotReturn]
    [StackTraceHidden]
    private static void Throw(Value* thrown) => ExceptionDispatchInfo.Throw(FromJava(thrown, MaxCauses));

    private static Exception FromJava(Value* thrown, int causesLeft)
    {
        ThrowableParts parts;
        Native.Check(Native.DescribeThrowable(thrown, &parts));
        try
        {
            if (parts.Carrier.Kind == ValueKind.Holder)
            {
                return Consume<Carrier>(&parts.Carrier).Exception;
            }

            return new JavaException(
                Consume<string?>(&parts.ClassName) ?? Marshal.PtrToStringUTF8(parts.FallbackClassName)!,
                Consume<string?>(&parts.Message),
                Consume<JavaObject?>(&parts.Wrapper),
                parts.Cause.Kind == ValueKind.Thrown && causesLeft > 0 ? FromJava(&parts.Cause, causesLeft - 1) : null);
        }
        finally
        {
            Native.Discard(&parts.Carrier);
            Native.Discard(&parts.Wrapper);
            Native.Discard(&parts.ClassName);
            Native.Discard(&parts.Message);
            Native.Discard(&parts.Cause);
        }
    }

    // Leaves nothing behind to discard.
    private static T Consume<T>(Value* part)
    {
        Value value = *part;
        *part = default;
        return Results.Take<T>(&value);
    }

    /// <summary>A holder, so that the bridge frees the exception when Java drops it.</summary>
    private sealed class Carrier(Exception exception) : JavaPeer
    {
        public Exception Exception => exception;
    }
}
