using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>Calls from C# into Java, and uses of Java's fields, by name.</summary>
[SkipLocalsInit]
[StackTraceHidden]
internal static unsafe class Downcalls
{
    /// <summary>The arguments of a call that was written with a <c>params</c> array.</summary>
    public static object?[] Listed(object?[]? arguments) =>
        // C# passes a lone null, or a lone array of a narrower type, in place of the params array.
        arguments is null || arguments.GetType() != typeof(object[]) ? [arguments] : arguments;

    public static T Call<T>(Operation operation, JavaObject receiver, string name, ReadOnlySpan<object?> arguments)
    {
        Value result;
        Value receiverValue = default;
        receiverValue.Set(ValueKind.Object, receiver.ClassId, (long)receiver.Handle);
        Invoke(operation, &receiverValue, name, arguments, Kinds.For<T>.Kind, &result);
        receiver.NoteClass(receiverValue.ClassId);
        GC.KeepAlive(receiver);
        return Results.Take<T>(&result);
    }

    public static T Call<T>(Operation operation, JavaClass receiver, string name, ReadOnlySpan<object?> arguments)
    {
        Value result;
        Value receiverValue = Value.Of(receiver);
        Invoke(operation, &receiverValue, name, arguments, Kinds.For<T>.Kind, &result);
        GC.KeepAlive(receiver);
        return Results.Take<T>(&result);
    }

    private static void Invoke(
        Operation operation, Value* receiver, string name, ReadOnlySpan<object?> arguments, ValueKind wanted,
        Value* result)
    {
        ArgumentNullException.ThrowIfNull(name);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(arguments.Length, Arguments.Limit);
        Value* values = stackalloc Value[arguments.Length];
        fixed (char* characters = name)
        {
            var nameValue = new Value { Length = name.Length, Data = characters };
            var call = new ByName(operation, receiver, &nameValue, wanted, result);
            Native.Check(Arguments.Pass(call, arguments, values));
        }
    }

    private readonly struct ByName(Operation operation, Value* receiver, Value* name, ValueKind wanted, Value* result)
        : INativeCall
    {
        public static bool RunsJava => true;

        public Value* Result => result;

        public int Invoke(Value* values, int count) =>
            Native.Call(operation, receiver, name, values, count, wanted, result);
    }
}
