namespace HeapBridge.Interop;

/// <summary>
/// A copy of an array that Java passed to C#. Only what C# changes goes back, since other threads may be using the
/// rest of the array.
/// </summary>
internal sealed unsafe class BorrowedArray
{
    private readonly JavaObject _java;
    private readonly Array _before;
    private readonly BorrowedArray?[] _rows = [];

    private BorrowedArray(JavaObject java, Type type)
    {
        _java = java;
        if (type.GetElementType() is { IsArray: true } rowType)
        {
            JavaObject?[] rows = java.As<JavaObject?[]>();
            _rows = Array.ConvertAll(rows, row => row is null ? null : new BorrowedArray(row, rowType));
            Copy = Array.CreateInstanceFromArrayType(type, _rows.Length);
            Array.ConvertAll(_rows, row => (object?)row?.Copy).CopyTo(Copy, 0);
        }
        else
        {
            Copy = (Array)java.As(type)!;
        }

        _before = (Array)Copy.Clone();
    }

    public Array Copy { get; }

    /// <summary>Takes an argument, unless it is null or <paramref name="type"/> is not an array.</summary>
    public static BorrowedArray? Take(Value* argument, Type type)
    {
        if (!type.IsArray || argument->Kind != ValueKind.Reference)
        {
            return null;
        }

        return new BorrowedArray(Upcalls.Argument<JavaObject>(argument, 0), type);
    }

    public void GiveBack()
    {
        using JavaObject java = _java;
        Type element = Copy.GetType().GetElementType()!;
        if (element.IsPrimitive)
        {
            fixed (byte* before = &Value.ContentsOf(_before), after = &Value.ContentsOf(Copy))
            {
                Native.Check(Native.WriteChanges(java.Handle, Kinds.Of(element), Copy.Length, before, after));
            }

            return;
        }

        Array.ForEach(_rows, row => row?.GiveBack());
        JavaArray<object?>? elements = null;
        for (int i = 0; i < Copy.Length; i++)
        {
            // Enums and nullables are boxed anew each time.
            (object? before, object? after) = (_before.GetValue(i), Copy.GetValue(i));
            if (element.IsValueType ? !Equals(before, after) : !ReferenceEquals(before, after))
            {
                (elements ??= java.As<JavaArray<object?>>())[i] = after;
            }
        }

        elements?.Dispose();
    }
}
