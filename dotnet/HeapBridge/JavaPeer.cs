using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// A .NET object that implements Java interfaces. It lives for as long as either runtime can reach it, and always
/// comes back from Java as itself.
/// </summary>
/// <remarks>
/// A public method answers the Java method of the same name, whose first letter may be a capital. Overrides of
/// <c>ToString</c>, <c>Equals</c> and <c>GetHashCode</c> answer their Java counterparts.
/// </remarks>
public class JavaPeer : JavaObject
{
    /// <summary>Creates the Java half.</summary>
    /// <param name="interfaces">The binary names of the Java interfaces, such as <c>java.lang.Runnable</c>.</param>
    /// <exception cref="JavaException">A name is not that of an interface on the class path.</exception>
    /// <exception cref="System.Reflection.AmbiguousMatchException">Two methods fit equally well.</exception>
    /// <exception cref="InvalidOperationException">The JVM has not been started.</exception>
    protected JavaPeer(params ReadOnlySpan<string> interfaces)
    {
        HolderClass = HolderClass.For(GetType(), interfaces);
        if (!HolderClass.NeedsFinalizer)
        {
            // Waiting for a finalizer would keep all that this refers to alive for one more collection.
            GC.SuppressFinalize(this);
        }

        Attach(HolderClass.CreateJavaHalf());
    }

    /// <summary>Calls <c>Dispose(false)</c>. It leaves the Java half alone, as other finalizers may use it.</summary>
    ~JavaPeer() => Dispose(disposing: false);

    internal HolderClass HolderClass { get; }
}
