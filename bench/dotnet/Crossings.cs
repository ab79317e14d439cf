using System.Runtime.InteropServices;

namespace HeapBridge.Benchmarks;

/// <summary>One operation, done both ways. Each side takes a count, and returns how many took effect.</summary>
internal sealed record Crossing(string Name, double? Target, Func<int, int> Jni, Func<int, int> Ours)
{
    /// <summary>How many to do between two looks at the clock.</summary>
    public int Batch { get; init; } = 10_000;

    /// <summary>Whether to time it on two threads as well.</summary>
    public bool IsAlsoPaired { get; init; }

    /// <summary>Whether each turn must end with a collection, so that it pays for all the peers it made.</summary>
    public bool MakesPeers { get; init; }
}

/// <summary>The rows of <see cref="CallsBenchmark"/>. Their C++ sides are in bench/calls/baseline.cpp.</summary>
internal static unsafe class Crossings
{
    private const int Megabyte = 1 << 20;
    private const string IntoNew = " (JNI also into new .NET memory)";

    private static readonly string BaselinePath = Path.Combine(AppContext.BaseDirectory, "libcalls_baseline.so");

    private static JavaClass Calls => JavaClass.For("bench.Calls");

    /// <summary>Each row is valid until the next is asked for.</summary>
    public static IEnumerable<Crossing> All()
    {
        JavaClass.For("java.lang.System").Call("load", BaselinePath);
        return CallRows()
            .Concat(StringRows("16 characters", Text(16, 'a'), null, 10_000))
            .Concat(StringRows("1 MB, Latin-1", Text(Megabyte / 2, 'a'), 1.2, 10))
            .Concat(StringRows("1 MB, Chinese", Text(Megabyte / 2, '\u4e00'), 1.2, 10))
            .Concat(ArrayRows("16 bytes", Bytes(16), null, 10_000))
            .Concat(ArrayRows("1 MB", Bytes(Megabyte), 1.2, 10));
    }

    private static Crossing[] CallRows()
    {
        JavaClass calls = Calls;

        // Like most wrappers, and unlike one from New, it does not know its class at first.
        JavaObject instance = calls.New().As<JavaObject>();
        JavaMethod<int> increment = calls.GetMethod<int>("increment");
        JavaMethod<int> next = calls.GetMethod<int>("next");
        JavaMethod take = calls.GetMethod("take");
        JavaMethod<JavaObject> make = calls.GetMethod<JavaObject>("make");
        var holder = new Holder();
        Func<int, int> statics = Jni("static_calls");
        Func<int, int> instances = Jni("instance_calls");
        Func<int, int> results = Jni("held_results");
        return
        [
            new("looked-up static call", 1.5, statics, count => CallStatic(increment, count)) { IsAlsoPaired = true },
            new("looked-up instance call", 1.5, instances, count => CallInstance(next, instance, count))
            {
                IsAlsoPaired = true,
            },
            new("looked-up `void` call, three arguments", 1.5, Jni("void_calls"),
                count => CallVoid(take, instance, count)),
            new("static call by name", 3, statics, Repeat(done => calls.Call<int>("increment", done))),
            new("instance call by name", 3, instances, Repeat(done => instance.Call<int>("next", done)))
            {
                IsAlsoPaired = true,
            },
            new("`dynamic` call", null, instances, Repeat(done => ((dynamic)instance).next(done))),
            new("field read by name", null, Jni("field_reads"), Repeat(done => done + instance.GetField<int>("one"))),
            new("`foreach`, for each element", null, Jni("iterations"),
                count => calls.Call<JavaObject>("ones", count).AsEnumerable<int>().Sum()),
            new("wrapper for a call's result, dropped", 2.5, results, Count(() => make.Call() is not null))
            {
                IsAlsoPaired = true,
                MakesPeers = true,
            },
            new("wrapper alone, dropped", 2.5, Jni("global_references"),
                Count(() => instance.As<JavaObject>() is not null)) { MakesPeers = true },
            new("callback from Java", 4, count => calls.Call<int>("applyNatively", count),
                count => calls.Call<int>("applyRepeatedly", holder, count)) { IsAlsoPaired = true },
            new("callback from Java, to a lambda", 4, count => calls.Call<int>("applyNatively", count),
                count => calls.Call<int>("applyRepeatedly", (int value) => value + 1, count)),
            new("new holder, passed to Java and called once", null, results,
                Repeat(done => done + calls.Call<int>("applyRepeatedly", new Holder(), 1))) { MakesPeers = true },
            new("new lambda, passed to Java and called once", null, results,
                Repeat(done => calls.Call<int>("applyRepeatedly", (int _) => done + 1, 1))) { MakesPeers = true },
        ];
    }

    // These three are short enough for a delegate in the loop to show, and the C++ has none.
    private static int CallStatic(JavaMethod<int> increment, int count)
    {
        int done = 0;
        for (int i = 0; i < count; i++)
        {
            done = increment.Call(done);
        }

        return done;
    }

    private static int CallInstance(JavaMethod<int> next, JavaObject instance, int count)
    {
        int done = 0;
        for (int i = 0; i < count; i++)
        {
            done = next.Call(instance, done);
        }

        return done;
    }

    private static int CallVoid(JavaMethod take, JavaObject instance, int count)
    {
        for (int i = 0; i < count; i++)
        {
            take.Call(instance, i, 2L, 3.0);
        }

        return count;
    }

    private static IEnumerable<Crossing> StringRows(string what, string text, double? target, int batch)
    {
        JavaMethod<int> lengthOf = Calls.GetMethod<int>("lengthOf");
        JavaMethod<string> fetch = Calls.GetMethod<string>("fetch");
        JavaMethod<JavaString> fetchWrapper = Calls.GetMethod<JavaString>("fetch");
        char[] characters = text.ToCharArray();
        Calls.SetField("stored", text);
        Crossing Row(string name, string export, Func<bool> operation) =>
            new($"{name}, {what}", target, Jni(export, characters), Count(operation)) { Batch = batch };

        yield return Row("string to Java", "strings_in", () => lengthOf.Call(text) == text.Length);
        Crossing fresh = Row("new string from Java", "strings_out", () => fetch.Call()[^1] == text[^1]);
        yield return fresh;
        if (target is null)
        {
            yield break;
        }

        yield return fresh with { Name = fresh.Name + IntoNew, Jni = JniIntoNew<char>("strings_into", text.Length) };
        yield return Row("`JavaString` from Java into a span", "strings_into", () =>
        {
            using JavaString kept = fetchWrapper.Call();
            kept.CopyTo(characters, 0);
            return characters[^1] == text[^1];
        });
    }

    private static IEnumerable<Crossing> ArrayRows(string what, byte[] bytes, double? target, int batch)
    {
        JavaMethod<int> sizeOf = Calls.GetMethod<int>("sizeOf");
        JavaMethod<byte[]> fetch = Calls.GetMethod<byte[]>("fetch");
        int size = bytes.Length;
        ReadOnlyMemory<byte> readOnly = bytes;
        var stored = new JavaArray<byte>(bytes);
        Calls.SetField("stored", stored);
        Crossing Row(string name, string export, Func<bool> operation) =>
            new($"{name}, {what}", target, Jni(export, bytes), Count(operation)) { Batch = batch };

        yield return Row("`ReadOnlyMemory` to Java", "arrays_in", () => sizeOf.Call(readOnly) == size);
        yield return Row("array to Java and back", "arrays_in_and_back", () => sizeOf.Call(bytes) == size);
        yield return Row("span to a `JavaArray` and back", "region_copies", () =>
        {
            stored.CopyFrom(bytes);
            stored.CopyTo(bytes);
            return true;
        });
        Crossing fresh = Row("new array from Java", "arrays_out", () => fetch.Call()[^1] == bytes[^1]);
        yield return fresh;
        if (target is not null)
        {
            yield return fresh with { Name = fresh.Name + IntoNew, Jni = JniIntoNew<byte>("arrays_into", size) };
        }
    }

    private static byte[] Bytes(int size) => [.. Enumerable.Range(0, size).Select(index => (byte)(index * 31))];

    private static string Text(int length, char first) =>
        new(new Random(1).GetItems<char>([.. Enumerable.Range(first, 26).Select(code => (char)code)], length));

    private static Func<int, int> Count(Func<bool> operation) => Repeat(done => done + (operation() ? 1 : 0));

    private static Func<int, int> Repeat(Func<int, int> operation) => count =>
    {
        int done = 0;
        for (int i = 0; i < count; i++)
        {
            done = operation(done);
        }

        return done;
    };

    private static Func<int, int> Jni(string export)
    {
        nint function = Export(export);
        return count => ((delegate* unmanaged<int, int>)function)(count);
    }

    private static Func<int, int> Jni<T>(string export, T[] data)
        where T : unmanaged
    {
        nint function = Export(export);
        return count =>
        {
            fixed (T* first = data)
            {
                return ((delegate* unmanaged<int, void*, int, int>)function)(count, first, data.Length);
            }
        };
    }

    /// <summary>Pays .NET's allocator and collector, where plain C++ gets one block back from malloc.</summary>
    private static Func<int, int> JniIntoNew<T>(string export, int length)
        where T : unmanaged
    {
        nint function = Export(export);
        return Repeat(done =>
        {
            fixed (T* first = GC.AllocateUninitializedArray<T>(length))
            {
                return done + ((delegate* unmanaged<int, void*, int, int>)function)(1, first, length);
            }
        });
    }

    private static nint Export(string name) => NativeLibrary.GetExport(NativeLibrary.Load(BaselinePath), name);
}
