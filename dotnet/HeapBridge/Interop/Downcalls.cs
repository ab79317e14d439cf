using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace HeapBridge.Interop;

/// <summary>Calls from C# into Java.</summary>
[SkipLocalsInit]
[StackTraceHidden]
internal static unsafe class Downcalls
{
    private const int MaxArguments = 255;

    // The receiver and the method's name come before the arguments.
    private const int FirstArgument = 2;

    public static T Call<T>(
        Operation operation, object receiver, in Value receiverValue, string method, object?[]? arguments)
    {
        Value result;
        Invoke(operation, receiverValue, method, arguments, Kinds.For<T>.Kind, &result);

        // So that no peer in the call can be recycled, or join a round, before it has returned.
        GC.KeepAlive(receiver);
        GC.KeepAlive(arguments);
        return Results.Take<T>(&result);
    }

    private static void Invoke(
        Operation operation, in Value receiver, string method, object?[]? arguments, ValueKind wanted, Value* result)
    {
        ArgumentNullException.ThrowIfNull(method);

        // C# passes a lone null, or a lone array of a narrower type, in place of the params array.
        if (arguments is null || arguments.GetType() != typeof(object[]))
        {
            arguments = [arguments];
        }

        ArgumentOutOfRangeException.ThrowIfGreaterThan(arguments.Length, MaxArguments);
        Value* values = stackalloc Value[FirstArgument + arguments.Length];
        values[0] = receiver;
        values[1].Length = method.Length;
        fixed (char* name = method)
        {
            values[1].Data = name;
            Native.Check(PinAndCall(operation, values, arguments, 0, wanted, result));
        }
    }

    // Recursion is the only way to pin any number of objects without a GCHandle for each.
    private static int PinAndCall(
        Operation operation, Value* values, object?[] arguments, int next, ValueKind wanted, Value* result)
    {
        for (int i = next; i < arguments.Length; i++)
        {
            object? argument = arguments[i];
            Value* value = &values[FirstArgument + i];
            *value = Value.From(argument);
            if (value->HasContents)
            {
                fixed (byte* contents = &Value.ContentsOf(argument))
                {
                    value->Data = contents;
                    return PinAndCall(operation, values, arguments, i + 1, wanted, result);
                }
            }
        }

        return Native.Call(operation, values, arguments.Length, wanted, result);
    }
}
