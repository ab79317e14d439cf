using static HeapBridge.Interop.Argument;

namespace HeapBridge;

/// <summary>A <see cref="JavaMethod"/> whose calls return its result.</summary>
/// <typeparam name="TResult">The form of the result, as for <see cref="JavaObject.Call{T}"/>.</typeparam>
public sealed class JavaMethod<TResult> : JavaMethod
{
    internal JavaMethod(JavaClass type, string? name, ReadOnlySpan<string> parameterTypes)
        : base(type, name, parameterTypes)
    {
    }

    /// <summary>Calls it, and returns its result. The first argument of an instance method is the instance.</summary>
    /// <exception cref="JavaException">Java threw.</exception>
    /// <exception cref="ArgumentException">The arguments do not fit the parameters.</exception>
    /// <exception cref="ObjectDisposedException">An object in the call was disposed or freed.</exception>
    /// <exception cref="InvalidCastException">The result is not a <typeparamref name="TResult"/>.</exception>
    public new TResult Call(params object?[]? arguments) => InvokeBoxed<TResult>(arguments);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call() => Invoke<TResult>([]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1>(T1 a1) => Invoke<TResult>([Of(a1)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2>(T1 a1, T2 a2) => Invoke<TResult>([Of(a1), Of(a2)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2, T3>(T1 a1, T2 a2, T3 a3) => Invoke<TResult>([Of(a1), Of(a2), Of(a3)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2, T3, T4>(T1 a1, T2 a2, T3 a3, T4 a4) =>
        Invoke<TResult>([Of(a1), Of(a2), Of(a3), Of(a4)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2, T3, T4, T5>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5) =>
        Invoke<TResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2, T3, T4, T5, T6>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6) =>
        Invoke<TResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5), Of(a6)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2, T3, T4, T5, T6, T7>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7) =>
        Invoke<TResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5), Of(a6), Of(a7)]);

    /// <inheritdoc cref="Call(object[])"/>
    public new TResult Call<T1, T2, T3, T4, T5, T6, T7, T8>(T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8) =>
        Invoke<TResult>([Of(a1), Of(a2), Of(a3), Of(a4), Of(a5), Of(a6), Of(a7), Of(a8)]);
}
