namespace HeapBridge;

/// <summary>Java's try-with-resources: disposing the scope calls <c>close()</c> on an <c>AutoCloseable</c>, once.</summary>
public sealed class JavaScope : IDisposable
{
    private JavaObject? _resource;

    internal JavaScope(JavaObject resource)
    {
        ArgumentNullException.ThrowIfNull(resource);

        // A wrapper of its own, so that the resource is closed even if the caller's has been disposed.
        _resource = resource.IsInstanceOf("java.lang.AutoCloseable")
            ? resource.As<JavaObject>()
            : throw new InvalidCastException($"A {resource.Call<JavaClass>("getClass")} is not an AutoCloseable.");
    }

    /// <summary>Calls <c>close()</c>. The closed object can still be used, as in Java.</summary>
    /// <exception cref="JavaException"><c>close()</c> threw.</exception>
    public void Dispose()
    {
        JavaObject? resource = Interlocked.Exchange(ref _resource, null);
        try
        {
            resource?.Call("close");
        }
        finally
        {
            resource?.DisposeIfWrapper();
        }
    }
}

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
