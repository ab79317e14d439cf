using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>
/// A direct <c>java.nio.ByteBuffer</c>, whose memory both runtimes use with no copy. Its spans cover the whole
/// capacity, whatever the buffer's position and limit.
/// </summary>
/// <remarks>
/// A span cannot keep Java's memory alive, so it is lent only for the length of a callback. For memory to keep, see
/// <see cref="SharedBuffer"/>.
/// </remarks>
public unsafe class JavaBuffer : JavaObject
{
    private protected JavaBuffer()
    {
    }

    /// <summary>The size in bytes.</summary>
    public int Capacity { get; private protected set; }

    /// <summary>Whether Java forbids writing to it.</summary>
    public bool IsReadOnly { get; private set; }

    private static JavaClass Buffers => JavaClass.For("heapbridge.calls.Buffers");

    /// <summary>Lends the memory to <paramref name="reader"/>, even if this is disposed meanwhile.</summary>
    /// <exception cref="JavaException">The memory belongs to an <c>Arena</c> that has been closed.</exception>
    public TResult Read<TResult>(Func<ReadOnlySpan<byte>, TResult> reader)
    {
        ArgumentNullException.ThrowIfNull(reader);
        using JavaObject view = Open(out Span<byte> memory);
        return reader(memory);
    }

    /// <summary>Lends the memory to <paramref name="writer"/>, as <see cref="Read"/> does.</summary>
    /// <exception cref="InvalidOperationException">The buffer is read-only.</exception>
    /// <inheritdoc cref="Read" path="/exception"/>
    public void Write(Action<Span<byte>> writer)
    {
        ArgumentNullException.ThrowIfNull(writer);
        RequireWritable();
        using JavaObject view = Open(out Span<byte> memory);
        writer(memory);
    }

    /// <summary>Fills <paramref name="destination"/> with the bytes from <paramref name="start"/> on.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The range is not inside the buffer.</exception>
    /// <inheritdoc cref="Read" path="/exception"/>
    public void CopyTo(Span<byte> destination, int start)
    {
        using JavaObject view = Open(out Span<byte> memory);
        memory.Slice(start, destination.Length).CopyTo(destination);
    }

    /// <summary>Writes all of <paramref name="source"/> to the bytes from <paramref name="start"/> on.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The range is not inside the buffer.</exception>
    /// <inheritdoc cref="Write" path="/exception"/>
    public void CopyFrom(ReadOnlySpan<byte> source, int start = 0)
    {
        RequireWritable();
        using JavaObject view = Open(out Span<byte> memory);
        source.CopyTo(memory.Slice(start, source.Length));
    }

    internal override bool TryAdopt()
    {
        Capacity = Buffers.Call<int>("capacityOf", this);
        IsReadOnly = Capacity >= 0 && Call<bool>("isReadOnly");
        return Capacity >= 0;
    }

    // The view is a wrapper that no other thread can dispose.
    private JavaObject Open(out Span<byte> memory)
    {
        JavaObject view = Buffers.Call<JavaObject>("open", this);
        void* address;
        Native.Check(Native.BufferAddress(view.Handle, &address));
        memory = new Span<byte>(address, Capacity);
        return view;
    }

    private void RequireWritable()
    {
        if (IsReadOnly)
        {
            throw new InvalidOperationException("The Java buffer is read-only.");
        }
    }
}
