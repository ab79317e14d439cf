using System.Runtime.InteropServices;
using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// A direct <c>java.nio.ByteBuffer</c> over .NET memory, which lives for as long as a span, a <see cref="Memory"/> or
/// any Java view of the buffer does. Java reads it as big-endian until told otherwise with <c>order</c>.
/// </summary>
public sealed class SharedBuffer : JavaBuffer
{
    private readonly byte[] _bytes;

    /// <summary>Creates a buffer of <paramref name="capacity"/> zeros.</summary>
    /// <exception cref="InvalidOperationException">The JVM has not been started.</exception>
    public unsafe SharedBuffer(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        Capacity = capacity;
        _bytes = GC.AllocateArray<byte>(capacity, pinned: true);
        var owner = new Owner(_bytes);
        Value created;
        fixed (byte* memory = &MemoryMarshal.GetArrayDataReference(_bytes))
        {
            Native.Check(Native.NewBuffer(memory, capacity, owner.Handle, &created));
        }

        GC.KeepAlive(owner);
        Throwables.ThrowIfThrown(&created);
        Attach(created);
    }

    /// <summary>The bytes. They stay valid after <see cref="JavaObject.Dispose()"/>.</summary>
    public Span<byte> Span => _bytes;

    /// <inheritdoc cref="Span"/>
    public Memory<byte> Memory => _bytes;

    internal override bool TryAdopt() => false;

    /// <summary>A holder, through which the Java buffer keeps the bytes alive.</summary>
    private sealed class Owner(byte[] bytes) : JavaPeer
    {
        internal byte[] Bytes => bytes;
    }
}
