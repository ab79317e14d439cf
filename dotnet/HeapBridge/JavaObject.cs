using System.Dynamic;
using System.Linq.Expressions;
using System.Runtime.CompilerServices;
using HeapBridge.Diagnostics;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// A handle on a Java object, which any thread may use. It keeps the Java object alive for as long as it is
/// itself reachable, so it need not be disposed.
/// </summary>
/// <remarks>It has no finalizer: the bridge notices when it is gone, so finalizers that reach it can use it.</remarks>
public class JavaObject : IDisposable, IDynamicMetaObjectProvider
{
    private int _identityHash;
    private bool _isDisposed;
    private byte _usesWithoutClass;

    internal JavaObject()
    {
    }

    internal ulong Handle { get; private set; }

    internal int ClassId { get; private set; }

    internal Value AsValue => new() { Kind = ValueKind.Object, ClassId = ClassId, Handle = Handle };

    /// <summary>Calls the public method that Java would choose for these arguments, and drops its result.</summary>
    /// <exception cref="JavaException">Java threw, or no overload fits.</exception>
    /// <exception cref="ArgumentException">An argument has no Java counterpart.</exception>
    /// <exception cref="ObjectDisposedException">An object in the call was disposed or freed.</exception>
    public void Call(string method, params object?[]? arguments) => Call<NoResult>(method, arguments);

    /// <summary>
    /// Calls the public method that Java would choose for these arguments, and returns its result as a
    /// <typeparamref name="T"/>. Java's null is returned as null.
    /// </summary>
    /// <exception cref="JavaException">Java threw, or no overload fits.</exception>
    /// <exception cref="ArgumentException">An argument has no Java counterpart.</exception>
    /// <exception cref="ObjectDisposedException">An object in the call was disposed or freed.</exception>
    /// <exception cref="InvalidCastException">The result is not a <typeparamref name="T"/>.</exception>
    public T Call<T>(string method, params object?[]? arguments) =>
        Downcalls.Call<T>(Operation.CallInstance, this, method, Downcalls.Listed(arguments));

    /// <summary>Reads a public field.</summary>
    /// <exception cref="JavaException">There is no such field.</exception>
    /// <exception cref="InvalidCastException">Its value is not a <typeparamref name="T"/>.</exception>
    public T GetField<T>(string name) => Downcalls.Call<T>(Operation.GetInstance, this, name, []);

    /// <summary>Writes a public field.</summary>
    /// <exception cref="JavaException">There is no such field, it is final, or the value does not fit.</exception>
    public void SetField(string name, object? value) =>
        Downcalls.Call<NoResult>(Operation.SetInstance, this, name, [value]);

    /// <summary>Java's <c>instanceof</c>.</summary>
    public unsafe bool IsInstanceOf(JavaClass type)
    {
        ArgumentNullException.ThrowIfNull(type);
        Value result;
        Value typeValue = Value.Of(type);
        Native.Check(Native.IsInstance(Handle, &typeValue, &result));
        GC.KeepAlive(this);
        GC.KeepAlive(type);
        return Results.Take<bool>(&result);
    }

    /// <summary>Java's <c>instanceof</c>, with a name for <see cref="JavaClass.For"/>.</summary>
    public bool IsInstanceOf(string className) => IsInstanceOf(JavaClass.For(className));

    /// <summary>
    /// Converts the Java object as if a call had returned it: a string or an array is copied, a box is opened, and a
    /// <see cref="JavaObject"/> or <see cref="JavaArray{T}"/> is a further wrapper.
    /// </summary>
    /// <exception cref="InvalidCastException">It is not a <typeparamref name="T"/>.</exception>
    public unsafe T As<T>()
    {
        Value result;
        Convert(Kinds.For<T>.Kind, &result);
        return Results.Take<T>(&result);
    }

    /// <summary>
    /// Lets go of the Java object: now, or when a deferred round that includes this peer ends. It does not
    /// call <c>close()</c>. Safe to repeat, and safe while other threads use this object: their calls
    /// either finish or throw <see cref="ObjectDisposedException"/>.
    /// </summary>
    [MethodImpl(MethodImplOptions.NoInlining)] // Or the reference log would show the wrong line of its caller.
    public void Dispose()
    {
        if (Interlocked.Exchange(ref _isDisposed, true))
        {
            return;
        }

        try
        {
            Dispose(disposing: true);
        }
        finally
        {
            int status = Native.Dispose(Handle);
            GC.SuppressFinalize(this);
            GC.KeepAlive(this);
            if (!Native.IsPeerGone(status))
            {
                Native.Check(status);
            }
        }
    }

    /// <summary>
    /// Whether both stand for the same Java object, like Java's <c>==</c>. A disposed object equals only itself.
    /// </summary>
    public override bool Equals(object? obj)
    {
        if (ReferenceEquals(this, obj))
        {
            return true;
        }

        if (this is JavaPeer || obj is JavaPeer || obj is not JavaObject other)
        {
            return false;
        }

        int status = Native.IsSameObject(Handle, other.Handle, out bool same);
        GC.KeepAlive(this);
        GC.KeepAlive(other);
        if (Native.IsPeerGone(status))
        {
            return false;
        }

        Native.Check(status);
        return same;
    }

    /// <summary>A hash of the Java object's identity. Disposing does not change it.</summary>
    public override int GetHashCode()
    {
        if (_identityHash == 0)
        {
            Interlocked.CompareExchange(ref _identityHash, ComputeHash(), 0);
        }

        return _identityHash;
    }

    /// <summary>Java's <c>toString()</c>, or the name of the type for a <see cref="JavaPeer"/>.</summary>
    public override string ToString()
    {
        try
        {
            // A JavaPeer's Java half may be asking this very method.
            return this is JavaPeer ? GetType().ToString() : Call<string?>("toString") ?? "null";
        }
        catch (ObjectDisposedException)
        {
            return "(a disposed or freed Java object)";
        }
    }

    DynamicMetaObject IDynamicMetaObjectProvider.GetMetaObject(Expression parameter) =>
        new JavaMetaObject(parameter, this);

    internal unsafe object? As(Type type)
    {
        Value result;
        Convert(Kinds.Of(type), &result);
        return Results.Take(&result, type);
    }

    /// <summary>A wrapper learns its class only when a call by name needs it.</summary>
    internal void NoteClass(int classId)
    {
        if (ClassId == 0)
        {
            ClassId = classId;
        }
    }

    /// <summary>
    /// Describes this for a looked-up method. Checking an object of unknown class costs a tenth of what asking Java for
    /// its class does, so that is put off until it would have paid.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal unsafe void DescribeTo(Value* value)
    {
        if (ClassId == 0 && ++_usesWithoutClass > 10)
        {
            LearnClass();
        }

        value->Set(ValueKind.Object, ClassId, (long)Handle);
    }

    /// <summary>For a peer that was made for one use. Java may have kept a holder.</summary>
    internal void DisposeIfWrapper()
    {
        if (this is not JavaPeer)
        {
            Dispose();
        }
    }

    /// <summary>
    /// Runs in place of a subclass's constructor when Java hands over the object. Returns whether it is of the sort
    /// that the subclass wraps.
    /// </summary>
    internal virtual bool TryAdopt() => false;

    /// <summary>Makes this the .NET half of the peer that native code has just created.</summary>
    internal unsafe void Attach(in Value created)
    {
        Handle = created.Handle;
        ClassId = created.ClassId;
        ReferenceLog.NamePeer(this);
        Volatile.Write(ref Unsafe.AsRef<object?>(created.Cell), this);
    }

    /// <summary>Releases what a subclass owns.</summary>
    /// <param name="disposing">
    /// True from <see cref="Dispose()"/>, when the Java half can still be used; false from the finalizer.
    /// </param>
    protected virtual void Dispose(bool disposing)
    {
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private unsafe void LearnClass()
    {
        Value result;
        Value self = AsValue;
        Native.Check(Native.ClassOf(&self, &result));
        ClassId = Results.Take<int>(&result);
    }

    private unsafe void Convert(ValueKind wanted, Value* result)
    {
        Native.Check(Native.Convert(Handle, wanted, result));
        GC.KeepAlive(this);
    }

    private int ComputeHash()
    {
        try
        {
            return this is JavaPeer
                ? RuntimeHelpers.GetHashCode(this)
                : JavaClass.For("java.lang.System").Call<int>("identityHashCode", this);
        }
        catch (ObjectDisposedException)
        {
            return RuntimeHelpers.GetHashCode(this);
        }
    }
}
