namespace HeapBridge;

/// <summary>An argument together with the Java type that it is passed as. See <see cref="JavaClass.Cast"/>.</summary>
public sealed class JavaCast
{
    internal JavaCast(JavaClass type, object? value)
    {
        Type = type;
        Value = value;
    }

    /// <summary>The type that takes part in choosing an overload.</summary>
    public JavaClass Type { get; }

    /// <summary>What is passed.</summary>
    public object? Value { get; }
}
