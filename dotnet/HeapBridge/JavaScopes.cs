namespace HeapBridge;

/// <summary>Makes a <see cref="JavaScope"/>.</summary>
public static class JavaScopes
{
    /// <summary>A scope that closes this <c>AutoCloseable</c>: <c>using var scope = reader.Closing();</c></summary>
    /// <exception cref="InvalidCastException">It is not an <c>AutoCloseable</c>.</exception>
    public static JavaScope Closing(this JavaObject resource) => new(resource);

    /// <summary>The same, and names the resource: <c>using (type.New(path).Closing(out var reader))</c></summary>
    /// <inheritdoc cref="Closing(JavaObject)" path="/exception"/>
    public static JavaScope Closing(this JavaObject resource, out JavaObject same) => new(same = resource);
}
