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
    public bool MakesPeers => Name.Contains("wrapper") || Name.Contains("holder") || Name.Contains("into a span");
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

    private static IEnumerable<Crossing> CallRows()
    {
        JavaClass calls = Calls;
        JavaObject instance = calls.New().As<JavaObject>(); // Like most wrappers, it does not know its class.
        JavaMethod<int> increment = calls.GetMethod<int>("increment");
        JavaMethod<int> next = calls.GetMethod<int>("next");
        JavaMethod<JavaObject> make = calls.GetMethod<JavaObject>("make");
        var holder = new Holder();

        yield return new("looked-up static call", 1.5, Jni("static_calls"), Repeat(done => increment.Call(done)))
        {
            IsAlsoPaired = true,
        };
        yield return new("looked-up instance call", 1.5, Jni("instance_calls"), Repeat(done => next.Call(instance, done)));
        yield return new("static call by name", 3, Jni("static_calls"), Repeat(done => calls.Call<int>("increment", done)));
        yield return new("instance call by name", 3, Jni("instance_calls"), Repeat(done => instance.Call<int>("next", done)))
        {
            IsAlsoPaired = true,
        };
        yield return new("`dynamic` call", null, Jni("instance_calls"), Repeat(done => ((dynamic)instance).next(done)));
        yield return new("field read by name", null, Jni("field_reads"), Repeat(done => done + instance.GetField<int>("one")));
        yield return new(
            "`foreach`, for each element", null, Jni("iterations"),
            count => calls.Call<JavaObject>("ones", count).AsEnumerable<int>().Sum());
        yield return new(
            "wrapper for a call's result, dropped", 2.5, Jni("held_results"),
            Repeat(done => done + (make.Call() is null ? 0 : 1)))
        {
            IsAlsoPaired = true,
        };
        yield return new(
            "wrapper alone, dropped", 2.5, Jni("global_references"),
            Repeat(done => done + (instance.As<JavaObject>() is null ? 0 : 1)));
        yield return new(
            "callback from Java", 4, count => calls.Call<int>("applyNatively", count),
            count => calls.Call<int>("applyRepeatedly", holder, count))
        {
            IsAlsoPaired = true,
        };
        yield return new(
            "new holder, passed to Java and called once", null, Jni("held_results"),
            Repeat(done => done + calls.Call<int>("applyRepeatedly", new Holder(), 1)));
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
        yield return Row("string from Java, into a span", "strings_into", () =>
        {
            fetchWrapper.Call().CopyTo(characters, 0);
            return characters[^1] == text[^1];
        });
        Crossing fresh = Row("new string from Java", "strings_out", () => fetch.Call()[^1] == text[^1]);
        yield return fresh;
        if (target is not null)
        {
            yield return fresh with { Name = fresh.Name + IntoNew, Jni = JniIntoNew<char>("strings_into", text.Length) };
        }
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

    /// <summary>Pays .NET's allocator and collector, where the plain C++ gets the same block back from malloc.</summary>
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
