namespace HeapBridge;

/// <summary>
/// Says which Java method a method of a <see cref="JavaPeer"/> answers, where its name and parameters do not. The
/// method may be private. If it overrides nothing, the peer's constructor throws.
/// </summary>
/// <param name="name">The Java method's name.</param>
[AttributeUsage(AttributeTargets.Method)]
public sealed class JavaOverrideAttribute(string name) : Attribute
{
    /// <summary>The Java method's name.</summary>
    public string Name { get; } = name;

    /// <summary>
    /// Picks one overload, by its parameter types, such as <c>["java.io.File", "int[]"]</c>. If null, the method
    /// answers every overload that it fits.
    /// </summary>
    public string[]? Parameters { get; set; }
}
