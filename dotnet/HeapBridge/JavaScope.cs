namespace HeapBridge;

/// <summary>Java's try-with-resources: disposing the scope closes an <c>AutoCloseable</c>, once.</summary>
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
