namespace HeapBridge.Interop;

/// <summary>An array of references as a call's argument. What Java stores in its copy is stored in it too.</summary>
internal static unsafe class LentArray
{
    /// <summary>The stand-in to pass for <paramref name="array"/>.</summary>
    public static JavaObject Lend(Array array)
    {
        JavaClass lent = JavaClass.For("heapbridge.calls.LentArray");
        if (array is string[] strings)
        {
            return lent.New(new ReadOnlyMemory<string>(strings));
        }

        using JavaObject copy = StandIns.CopyUnresolved([array]);
        return lent.New(copy);
    }

    /// <summary>Copies Java's changes back. If that fails, it drops the call's <paramref name="result"/>.</summary>
    public static void TakeBack(JavaObject lent, Array array, Value* result)
    {
        bool isDone = false;
        try
        {
            foreach (int change in lent.Call<int[]>("changes"))
            {
                if (change >= 0)
                {
                    array.SetValue(Read(lent, change, array.GetType().GetElementType()!), change);
                }
                else if (array.GetValue(~change) is Array row)
                {
                    ((Array)Read(lent, ~change, row.GetType())!).CopyTo(row, 0);
                }
            }

            isDone = true;
        }
        finally
        {
            if (!isDone)
            {
                Native.Discard(result);
            }
        }
    }

    private static object? Read(JavaObject lent, int index, Type type)
    {
        JavaObject? element = lent.Call<JavaObject?>("get", index);
        try
        {
            Value none = Value.From<object?>(null);
            return element is null ? Results.Take(&none, type) : element.As(type);
        }
        finally
        {
            element?.DisposeIfWrapper();
        }
    }
}
