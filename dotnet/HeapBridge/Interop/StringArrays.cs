using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>Copies arrays of strings, which unlike other arrays are not one block of memory.</summary>
internal static class StringArrays
{
    private const int CharsPerLength = sizeof(int) / sizeof(char);

    /// <summary>One block to pin: for each string, its length (-1 for null) and then its characters.</summary>
    public static char[] Pack(ReadOnlySpan<string?> strings)
    {
        // Another thread may change the array between measuring and copying.
        string?[] snapshot = [.. strings];
        char[] packed = new char[snapshot.Sum(text => CharsPerLength + (text?.Length ?? 0))];
        Span<char> rest = packed;
        foreach (string? text in snapshot)
        {
            MemoryMarshal.Write(MemoryMarshal.AsBytes(rest[..CharsPerLength]), text?.Length ?? -1);
            text.AsSpan().CopyTo(rest[CharsPerLength..]);
            rest = rest[(CharsPerLength + (text?.Length ?? 0))..];
        }

        return packed;
    }
}
