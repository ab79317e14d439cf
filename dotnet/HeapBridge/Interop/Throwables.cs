using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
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
    private const int MaxFrames = 64;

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
        // It makes no new peer for the original, since Java's heap may be full.
        if (exception is JavaException { Throwable: { } original })
        {
            try
            {
                return AsThrown(original);
            }
            catch (ObjectDisposedException)
            {
                // ThrowableOf finds the same.
            }
        }

        using JavaObject carried = ThrowableOf(exception);
        return AsThrown(carried);
    }

    /// <summary>The Throwable that stands for an exception. If it is a wrapper, it is a new one.</summary>
    public static JavaObject ThrowableOf(Exception exception) => ThrowableOf(exception, MaxCauses);

    /// <summary>What C# would catch if Java threw this.</summary>
    public static Exception ExceptionOf(JavaObject throwable)
    {
        if (!throwable.IsInstanceOf("java.lang.Throwable"))
        {
            throw new InvalidCastException("The Java object is not a java.lang.Throwable.");
        }

        Value thrown = AsThrown(throwable);
        return FromJava(&thrown, MaxCauses);
    }

    public static Value Create(string className, string message)
    {
        using JavaObject throwable = JavaClass.For(className).New(message);
        return AsThrown(throwable);
    }

    private static JavaObject ThrowableOf(Exception exception, int causesLeft)
    {
        if (exception is JavaException { Throwable: { } original })
        {
            try
            {
                return original.As<JavaObject>();
            }
            catch (ObjectDisposedException)
            {
                // The original is gone, so this travels like any other .NET exception.
            }
        }

        return JavaClass.For("heapbridge.DotNetException").New(
            $"{exception.GetType()}: {exception.Message}",
            exception.InnerException is { } inner && causesLeft > 0 ? ThrowableOf(inner, causesLeft - 1) : null,
            FramesOf(exception),
            new Carrier(exception));
    }

    // For Java's logs: each frame's class, method, file and line.
    private static ReadOnlyMemory<string> FramesOf(Exception exception)
    {
        if (!RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            return default;
        }

        // Lines are slow to find, and an exception that unwinds a deep recursion comes this way at every level.
        var trace = new StackTrace(exception, fNeedFileInfo: false);
        trace = trace.FrameCount <= MaxFrames ? new StackTrace(exception, fNeedFileInfo: true) : trace;
        List<string> frames = [];
        for (int i = 0; i < Math.Min(trace.FrameCount, MaxFrames); i++)
        {
            if (trace.GetFrame(i) is { } frame
                && DiagnosticMethodInfo.Create(frame) is { DeclaringTypeName: { } type } method
                && !type.StartsWith("HeapBridge.Interop.", StringComparison.Ordinal))
            {
                int line = frame.GetFileLineNumber();
                frames.AddRange(type, method.Name, Path.GetFileName(frame.GetFileName() ?? ".NET"), $"{line}");
            }
        }

        return frames.ToArray();
    }

    private static Value AsThrown(JavaObject throwable) =>
        Upcalls.ToJavaValue(throwable) with { Kind = ValueKind.Thrown };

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

            bool hasCause = parts.Cause.Kind == ValueKind.Thrown && causesLeft > 0;
            return new JavaException(
                Consume<string?>(&parts.ClassName) ?? Marshal.PtrToStringUTF8(parts.FallbackClassName)!,
                Consume<string?>(&parts.Message),
                ConsumeThrowable(&parts.Wrapper),
                hasCause ? FromJava(&parts.Cause, causesLeft - 1) : null);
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

    // The exception must get through even if it is itself a JavaPeer, and has been disposed.
    private static JavaObject? ConsumeThrowable(Value* part) =>
        part->Kind == ValueKind.Holder ? Results.TakeHolder(part) : Consume<JavaObject?>(part);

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
