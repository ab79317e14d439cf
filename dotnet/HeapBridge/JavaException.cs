using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// An exception that Java threw. <see cref="Exception.InnerException"/> is its cause. Thrown from a
/// <see cref="JavaPeer"/>'s method, it arrives in Java as the original.
/// </summary>
public sealed class JavaException : Exception
{
    private string? _javaStackTrace;

    internal JavaException(string className, string? message, JavaObject? throwable, Exception? cause)
        : base(message is null ? className : $"{className}: {message}", cause)
    {
        JavaClassName = className;
        JavaMessage = message;
        Throwable = throwable;
    }

    /// <summary>The name of the exception's class, such as <c>java.io.IOException</c>.</summary>
    public string JavaClassName { get; }

    /// <summary>Java's <c>getMessage()</c>.</summary>
    public string? JavaMessage { get; }

    /// <summary>The Java exception itself. Null if Java had no memory to keep it, or it is a disposed peer.</summary>
    public JavaObject? Throwable { get; }

    /// <summary>What Java's <c>printStackTrace()</c> prints, or null if Java cannot say.</summary>
    public string? JavaStackTrace => _javaStackTrace ??= ReadJavaStackTrace();

    /// <summary>
    /// The exception that stands for a Java <c>Throwable</c>. Throw it from a method that Java calls, and Java
    /// catches <paramref name="throwable"/> itself, checked or not.
    /// </summary>
    /// <returns>A <see cref="JavaException"/>, or the .NET exception that the Throwable carries.</returns>
    /// <exception cref="InvalidCastException">It is not a Throwable.</exception>
    public static Exception From(JavaObject throwable)
    {
        ArgumentNullException.ThrowIfNull(throwable);
        return Throwables.ExceptionOf(throwable);
    }

    /// <summary>Whether Java would catch this as the given class. For a <c>when</c> filter.</summary>
    /// <param name="className">The binary name of its class, or of a supertype.</param>
    /// <exception cref="JavaException">There is no such class.</exception>
    public bool Is(string className) =>
        className == JavaClassName || (Throwable?.IsInstanceOf(className) ?? false);

    /// <summary>The usual description, followed by the Java stack trace.</summary>
    public override string ToString() =>
        JavaStackTrace is { } trace ? $"{base.ToString()}\n--- Java stack trace ---\n{trace}" : base.ToString();

    private string? ReadJavaStackTrace()
    {
        try
        {
            return Throwable is null
                ? null
                : JavaClass.For("heapbridge.calls.StackTraces").Call<string>("of", Throwable);
        }
        catch (Exception)
        {
            // This runs while another failure is being reported, and must not replace it.
            return null;
        }
    }
}
