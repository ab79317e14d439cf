// nuget.sh copies this into a new console app that references only the NuGet package. It uses what a way of
// publishing could break: the hook in the collector, reflection, generated code, and the handling of faults.
using System.Runtime.CompilerServices;
using HeapBridge;

try
{
    Jvm.Start();
}
catch (InvalidOperationException failure)
{
    Console.WriteLine(failure);
    return;
}

WeakReference cycle = MakeCycle();
Bridge.Collect();
Console.WriteLine(cycle.IsAlive ? "cycle leaked" : "cycle freed");

JavaClass lists = JavaClass.For("java.util.ArrayList");
long before = Bridge.Statistics.GlobalReferences;
JavaObject[] made = [.. Enumerable.Range(0, 100).Select(_ => lists.New())];
Console.WriteLine($"{Bridge.Statistics.GlobalReferences - before} references made");
Array.ForEach(made[..60], list => list.Dispose());
Console.WriteLine($"{Bridge.Statistics.GlobalReferences - before} left");

JavaObject words = made[^1];
Array.ForEach(["three", "to", "four"], word => words.Call("add", word));
words.Call("sort", new ByLength());
Console.WriteLine(words);

words.Call("add", (string?)null);
try
{
    words.Call("sort", new ByLength());
}
catch (NullReferenceException)
{
    Console.WriteLine("a fault came back through Java");
}

// Only the library makes these wrappers and arrays, or calls the listener of a future.
JavaObject text = JavaClass.For("java.lang.String").New("ab");
JavaObject today = JavaClass.For("java.time.LocalDate").Call<JavaObject>("of", 2000, 1, 1);
JavaObject future = JavaClass.For("java.util.concurrent.CompletableFuture")
    .Call<JavaObject>("completedFuture", new[] { new[] { 7 } });
Console.WriteLine(string.Join(
    ' ',
    text.Call<JavaArray<char>>("toCharArray")[1],
    text.As<JavaString>().Length,
    JavaClass.For("java.nio.ByteBuffer").Call<JavaBuffer>("allocateDirect", 3).Read(bytes => bytes.Length),
    today.Call<DayOfWeek>("getDayOfWeek"),
    (await future.AsTask<int[][]>())[0][0],
    words.AsEnumerable<string>().First()));

GC.KeepAlive(made);

words.Call("removeIf", (string? word) => word is null);
Console.WriteLine(words);

var cache = new Cache();
Array.ForEach([1, 2, 3], key => cache.Call("put", key, key / 2.0));
Console.WriteLine(string.Join(' ', cache.Entries<int, double>().Select(entry => entry.Key)));

JavaObject task = JavaPeer.Register<Answer>("app.Answer", "java.util.function.Supplier").New();
JavaObject answer = JavaClass.For("java.util.concurrent.CompletableFuture").Call<JavaObject>("supplyAsync", task);
Console.WriteLine(await answer.AsTask<long>());

JavaClass arrays = JavaClass.For("java.util.Arrays");
JavaMethod<int[]> copyOf = arrays.GetMethod<int[]>("copyOf", "int[]", "int");
Console.WriteLine(string.Join(' ', copyOf.Call(new[] { 7, 8, 9 }, 2)));
Console.WriteLine(arrays.Call<string[]>("copyOf", new[] { "a", "b" }, 1)[0]);

[MethodImpl(MethodImplOptions.NoInlining)]
static WeakReference MakeCycle()
{
    JavaObject list = JavaClass.For("java.util.ArrayList").New();
    var job = new Job(list);
    list.Call("add", job);
    return new WeakReference(job);
}

sealed class Job(JavaObject owner) : JavaPeer("java.lang.Runnable")
{
    public void Run() => owner.Call("clear");
}

// Only Java calls the methods of these.
sealed class ByLength() : JavaPeer("java.util.Comparator")
{
    public int Compare(string first, string second) => first.Length - second.Length;
}

sealed class Cache() : JavaPeer("java.util.LinkedHashMap", [16, 0.75f, true])
{
    [JavaOverride("removeEldestEntry")]
    private bool IsFull(JavaObject eldest) => Super.Call<int>("size") > 2;
}

sealed class Answer : JavaPeer
{
    public long Get() => 42;
}
