using System.Diagnostics;

namespace HeapBridge.Interop;

/// <summary>A call to an export that takes values. A struct, so that each caller gets code of its own.</summary>
internal unsafe interface INativeCall
{
    /// <summary>Whether it runs a Java method, whose changes to an array of references must come back.</summary>
    static virtual bool RunsJava => false;

    /// <summary>Where it puts its result.</summary>
    Value* Result { get; }

    /// <summary>Returns a heapbridge_status.</summary>
    int Invoke(Value* values, int count);
}

/// <summary>Holds .NET values still, and alive, while native code uses them.</summary>
[StackTraceHidden]
internal static unsafe class Arguments
{
    /// <summary>The JVM's own limit.</summary>
    public const int Limit = 255;

    /// <summary>Describes each source in <paramref name="values"/>, and makes the call.</summary>
    public static int Pass<TCall>(TCall call, ReadOnlySpan<object?> sources, Value* values)
        where TCall : struct, INativeCall
    {
        for (int i = 0; i < sources.Length; i++)
        {
            values[i].Describe(sources[i]);
        }

        return PassDescribed(call, sources, values);
    }

    /// <summary>The same, for values that are described already. A primitive's source may be null.</summary>
    public static int PassDescribed<TCall>(TCall call, ReadOnlySpan<object?> sources, Value* values)
        where TCall : struct, INativeCall
    {
        int status = PassFrom(0, call, sources, values);
        for (int i = 0; i < sources.Length; i++)
        {
            if (values[i].Kind == ValueKind.Object && sources[i] is JavaObject peer)
            {
                peer.NoteClass(values[i].ClassId);
            }

            // So that no peer in the call can be recycled, or join a round, before it has returned.
            GC.KeepAlive(sources[i]);
        }

        return status;
    }

    // Recursion is the only way to pin any number of objects without a GCHandle for each.
    private static int PassFrom<TCall>(int next, TCall call, ReadOnlySpan<object?> sources, Value* values)
        where TCall : struct, INativeCall
    {
        for (int i = next; i < sources.Length; i++)
        {
            if (TCall.RunsJava && values[i].Kind is ValueKind.StringArray or ValueKind.StandIn && sources[i] is Array)
            {
                return PassLent(i, call, sources, values);
            }

            if (values[i].HasContents)
            {
                fixed (byte* contents = &Value.ContentsOf(sources[i]))
                {
                    values[i].Data = contents;
                    return PassFrom(i + 1, call, sources, values);
                }
            }

            if (values[i].Kind == ValueKind.StandIn)
            {
                return PassStandIn(i, call, sources, values);
            }
        }

        return call.Invoke(values, sources.Length);
    }

    private static int PassLent<TCall>(int index, TCall call, ReadOnlySpan<object?> sources, Value* values)
        where TCall : struct, INativeCall
    {
        var array = (Array)sources[index]!;
        using JavaObject lent = LentArray.Lend(array);
        values[index].Set(ValueKind.StandIn, 0, (long)lent.Handle);
        int status = PassFrom(index + 1, call, sources, values);
        if (status == 0)
        {
            LentArray.TakeBack(lent, array, call.Result);
        }

        return status;
    }

    private static int PassStandIn<TCall>(int index, TCall call, ReadOnlySpan<object?> sources, Value* values)
        where TCall : struct, INativeCall
    {
        JavaObject standIn = StandIns.For(sources[index]!, out ValueKind kind);
        try
        {
            values[index] = standIn.AsValue with { Kind = kind };
            if (kind == ValueKind.StandIn && standIn is not Lambda)
            {
                // Only a lambda's class says which overloads it fits. Java must be asked about the others.
                values[index].ClassId = 0;
            }

            return PassFrom(index + 1, call, sources, values);
        }
        finally
        {
            standIn.DisposeIfWrapper();
            GC.KeepAlive(standIn);
        }
    }
}
