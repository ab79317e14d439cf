using HeapBridge.Interop;

namespace HeapBridge;

/// <summary>A string that stays in Java: it is passed with no copy, and read with no allocation.</summary>
public sealed unsafe class JavaString : JavaObject
{
    /// <summary>Creates a copy of <paramref name="text"/>.</summary>
    /// <exception cref="JavaException">The Java heap has no room for it.</exception>
    public JavaString(ReadOnlySpan<char> text)
    {
        Jvm.RequireStarted();
        Length = text.Length;
        Value created;
        fixed (char* characters = text)
        {
            Native.Check(Native.NewString(characters, text.Length, &created));
        }

        Throwables.ThrowIfThrown(&created);
        Attach(created);
    }

    /// <summary>The number of UTF-16 code units.</summary>
    public int Length { get; private set; }

    /// <summary>Fills <paramref name="destination"/> with the characters from <paramref name="start"/> on.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The range is not inside the string.</exception>
    public void CopyTo(Span<char> destination, int start)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(start);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(start, Length - destination.Length);
        fixed (char* characters = destination)
        {
            Native.Check(Native.ReadString(Handle, start, destination.Length, characters));
        }

        GC.KeepAlive(this);
    }

    internal override bool TryAdopt()
    {
        int length;
        Native.Check(Native.StringLength(Handle, &length));
        Length = length;
        return length >= 0;
    }
}
