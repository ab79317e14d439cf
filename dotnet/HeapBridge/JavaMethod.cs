using System.Diagnostics;
using System.Runtime.CompilerServices;
using HeapBridge.Interop;
using static HeapBridge.Interop.Argument;

namespace HeapBridge;

/// <summary>
/// A method or constructor that has been looked up, which any thread may call. A call with up to eight arguments boxes
/// nothing and allocates nothing but its result.
/// </summary>
public unsafe class JavaMethod
{
    private readonly JavaClass _type;
    private readonly Value _typeValue;
    private readonly nint _target;
    private readonly string _signature;

    internal JavaMethod(JavaClass type, string? name, ReadOnlySpan<string> parameterTypes)
    {
        string[] types = [.. parameterTypes];
        if (types.Any(string.IsNullOrEmpty))
        {
            throw new ArgumentException("The name of a type is null or empty.", nameof(parameterTypes));
        }

        nint target;
        Value signature;
        Value typeValue = Value.Of(type);
        Value* request = stackalloc Value[3];
        string key = $"{name}({string.Join(',', types)})";
        Native.Check(Arguments.Pass(new LookUp(&typeValue, &target, &signature), [key, name, types], request));
        _signature = Results.Take<string>(&signature);
        _target = target;
        _type = type;
        _typeValue = typeValue;
    }

    /// <summary>Calls it, and drops its result. The first argument of an instance method is the instance.</summary>
    /// <exception cref="JavaException">Java threw.</exception>
    /// <exception cref="ArgumentException">The arguments do not fit the parameters.</exception>
    /// <exception cref="ObjectDisposedException">An object in the call was disposed or freed.</exception>
    public void Call(params object?[]? arguments) => InvokeBoxed<NoResult>(arguments);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call() => Invoke<NoResult>([]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1>(T1 a1) => Invoke<NoResult>([Of(a1)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2>(T1 a1, T2 a2) => Invoke<NoResult>([Of(a1), Of(a2)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2, T3>(T1 a1, T2 a2, T3 a3) => Invoke<NoResult>([Of(a1), Of(a2), Of(a3)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2, T3, T4>(T1 a1, T2 a2, T3 a3, T4 a4) => Invoke<NoResult>([Of(a1), Of(a2), Of(a3), Of(a4)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2, T3, T4, T5>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5) =>
        Invoke<NoResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2, T3, T4, T5, T6>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6) =>
        Invoke<NoResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5), Of(a6)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2, T3, T4, T5, T6, T7>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7) =>
        Invoke<NoResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5), Of(a6), Of(a7)]);

    /// <inheritdoc cref="Call(object[])"/>
    public void Call<T1, T2, T3, T4, T5, T6, T7, T8>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8) =>
        Invoke<NoResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5), Of(a6), Of(a7), Of(a8)]);

    /// <summary>The signature, such as <c>java.lang.Math.max(int, int)</c>.</summary>
    public override string ToString() => _signature;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    [SkipLocalsInit]
    [StackTraceHidden]
    internal T Invoke<T>(ReadOnlySpan<Argument> arguments)
    {
        Value result;
        Invoke(arguments, Kinds.For<T>.Kind, &result);
        return Results.Take<T>(&result);
    }

    [StackTraceHidden]
    private protected T InvokeBoxed<T>(object?[]? arguments)
    {
        object?[] listed = Downcalls.Listed(arguments);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(listed.Length, Arguments.Limit, nameof(arguments));
        Value result;
        Value type = _typeValue;
        Value* values = stackalloc Value[listed.Length];
        Check(Arguments.Pass(new ToTarget(_target, &type, Kinds.For<T>.Kind, &result), listed, values));
        return Results.Take<T>(&result);
    }

    [SkipLocalsInit]
    [StackTraceHidden]
    private void Invoke(ReadOnlySpan<Argument> arguments, ValueKind wanted, Value* result)
    {
        InlineArray8<Value> room;
        Value* values = (Value*)&room;
        bool isReady = true;
        int references = 0; // How many arguments it takes to include them all.
        for (int i = 0; i < arguments.Length; i++)
        {
            ref readonly Argument argument = ref arguments[i];
            if (argument.Kind != ValueKind.Any)
            {
                values[i].Set(argument.Kind, 0, argument.Bits);
                continue;
            }

            references = i + 1;
            if (argument.Source is JavaObject peer)
            {
                peer.DescribeTo(&values[i]);
            }
            else
            {
                values[i].Describe(argument.Source);
                isReady = false;
            }
        }

        fixed (Value* type = &_typeValue)
        {
            Check(
                isReady
                    ? Native.CallTarget(_target, type, values, arguments.Length, wanted, result)
                    : PinAndCall(new ToTarget(_target, type, wanted, result), arguments, values));
        }

        for (int i = 0; i < references; i++)
        {
            GC.KeepAlive(arguments[i].Source);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    [StackTraceHidden]
    private static int PinAndCall(ToTarget call, ReadOnlySpan<Argument> arguments, Value* values)
    {
        InlineArray8<object?> sources = default;
        for (int i = 0; i < arguments.Length; i++)
        {
            sources[i] = arguments[i].Source;
        }

        return Arguments.PassDescribed(call, sources[..arguments.Length], values);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Check(int status)
    {
        if (status != 0)
        {
            throw Failure(status);
        }

        GC.KeepAlive(_type);
    }

    private Exception Failure(int status) => Native.ExceptionFor(status) switch
    {
        ArgumentException mismatch => new ArgumentException($"Cannot call {_signature}: {mismatch.Message}."),
        var other => other,
    };

    private readonly struct LookUp(Value* type, nint* found, Value* result) : INativeCall
    {
        public Value* Result => result;

        public int Invoke(Value* values, int count) => Native.LookUp(type, values, found, result);
    }

    private readonly struct ToTarget(nint target, Value* type, ValueKind wanted, Value* result) : INativeCall
    {
        public static bool RunsJava => true;

        public Value* Result => result;

        public int Invoke(Value* values, int count) => Native.CallTarget(target, type, values, count, wanted, result);
    }
}
