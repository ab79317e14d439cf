using System.Runtime.InteropServices;

namespace HeapBridge.Interop;

/// <summary>
/// A copy of an array that Java passed to C#. Only what C# changes goes back, since other threads may be using the
/// rest of the array.
/// </summary>
internal sealed unsafe class BorrowedArray
{
    private readonly JavaObject _java;
    private readonly Array _before;

    private BorrowedArray(JavaObject java, Array copy)
    {
        _java = java;
        _before = (Array)copy.Clone();
        Copy = copy;
    }

    public Array Copy { get; }

    /// <summary>Takes an argument, unless it is null or <paramref name="type"/> is not an array.</summary>
    public static BorrowedArray? Take(Value* argument, Type type)
    {
        if (!type.IsArray || argument->Kind != ValueKind.Reference)
        {
            return null;
        }

        JavaObject java = Upcalls.Argument<JavaObject>(argument, 0);
        return new BorrowedArray(java, (Array)java.As(type)!);
    }

    public void GiveBack()
    {
        using JavaObject java = _java;
        if (!Copy.GetType().GetElementType()!.IsPrimitive)
        {
            JavaArray<object?>? elements = null;
            for (int i = 0; i < Copy.Length; i++)
            {
                if (HasChanged(_before.GetValue(i), Copy.GetValue(i)))
                {
                    (elements ??= java.As<JavaArray<object?>>())[i] = Copy.GetValue(i);
                }
            }

            elements?.Dispose();
            return;
        }

        ReadOnlySpan<byte> before = BytesOf(_before);
        ReadOnlySpan<byte> after = BytesOf(Copy);
        int first = before.CommonPrefixLength(after);
        if (first < before.Length)
        {
            int size = before.Length / Copy.Length;
            Write(first / size, (LastDifference(before, after) / size) - (first / size) + 1);
        }
    }

    // Enums and nullables are boxed anew each time.
    private bool HasChanged(object? before, object? after) =>
        Copy is object?[] ? !ReferenceEquals(before, after) : !Equals(before, after);

    private static ReadOnlySpan<byte> BytesOf(Array array) =>
        MemoryMarshal.CreateReadOnlySpan(ref MemoryMarshal.GetArrayDataReference(array), Buffer.ByteLength(array));

    private static int LastDifference(ReadOnlySpan<byte> before, ReadOnlySpan<byte> after)
    {
        const int Block = 64;
        int end = before.Length;
        while (end > Block && before[(end - Block)..end].SequenceEqual(after[(end - Block)..end]))
        {
            end -= Block;
        }

        do
        {
            end--;
        }
        while (before[end] == after[end]);
        return end;
    }

    private void Write(int start, int count)
    {
        var changed = Array.CreateInstanceFromArrayType(Copy.GetType(), count);
        Array.Copy(Copy, start, changed, 0, count);
        JavaClass.For("java.lang.System").Call("arraycopy", changed, 0, _java, start, count);
    }
}
