using System.Runtime.CompilerServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Calls;

/// <summary>C#'s foreach, using, await and dynamic, on Java objects.</summary>
internal static class IdiomTests
{
    private static JavaClass Futures => JavaClass.For("java.util.concurrent.CompletableFuture");

    [Test]
    public static void ForeachTakesCollectionsAndMaps()
    {
        JavaObject list = JavaClass.For("java.util.Arrays").Call<JavaObject>("asList", "a", null, "c");
        JavaObject[] sources =
        [
            list, list.Call<JavaObject>("iterator"), list.Call<JavaObject>("stream"), list.Call<JavaObject>("toArray"),
            JavaClass.For("java.util.Collections").Call<JavaObject>("enumeration", list),
        ];
        Assert.All(sources, source => Assert.Equal(["a", null, "c"], source.AsEnumerable<string?>()));
        Assert.Equal([1L, 2L], Java.RoundTrip<JavaObject>(new[] { 1, 2 }).AsEnumerable<long>());

        JavaObject map = JavaClass.For("java.util.TreeMap").New();
        map.Call("put", "b", 2);
        map.Call("put", "a", 1);
        Assert.Equal([new("a", 1), new("b", 2)], map.Entries<string, int>());
        string seen = "";
        foreach (string? word in list)
        {
            seen += word ?? "-";
        }

        foreach (KeyValuePair<object, object> entry in map)
        {
            seen += $"{entry.Key}{entry.Value}";
        }

        Assert.Equal("a-ca1b2", seen);

        // Nothing is read ahead.
        JavaObject iterator = list.Call<JavaObject>("iterator");
        Assert.Equal("a", iterator.AsEnumerable<string>().First());
        Assert.Null(iterator.Call<string?>("next"));

        Assert.Throws<InvalidCastException>(() => list.AsEnumerable<int>().ToList());
        Assert.Throws<InvalidCastException>(() => list.Entries<int, int>().ToList());
        Assert.Throws<InvalidCastException>(() => Java.Data.New().AsEnumerable<int>().ToList());
        Java.Throws(
            "java.util.ConcurrentModificationException",
            () => _ = map.Entries<string, int>().Count(entry => map.Call<int?>("put", entry.Key + "x", 0) is null));
    }

    [Test]
    public static void OnlyAScopeCloses()
    {
        JavaObject data = Java.Data.New();
        data.As<JavaObject>().Dispose();
        Assert.Equal(0, data.GetField<int>("closings"));

        JavaScope scope = data.As<JavaObject>().Closing(out JavaObject other);
        other.Dispose();
        scope.Dispose();
        scope.Dispose();
        Assert.Equal(1, data.GetField<int>("closings"));

        Java.Throws("java.lang.IllegalStateException", data.Closing().Dispose);
        Assert.Throws<InvalidCastException>(() => Java.NewList().Closing());
    }

    [Test]
    public static void AwaitEndsAsTheFutureDoes() => AwaitFutures().GetAwaiter().GetResult();

    [Test(Policies = Policies.Both)]
    public static void AnAwaitLivesJustAsLongAsItsFuture()
    {
        var finished = new TaskCompletionSource<string>();
        JavaObject future = Futures.New();
        WeakReference kept = Await(future, finished);
        WeakReference dropped = Await(null, new());
        Bridge.Collect();
        Assert.True(kept.IsAlive);
        Assert.False(dropped.IsAlive);

        future.Call("complete", "late");
        Assert.Equal("late", finished.Task.Result);
    }

    [Test]
    public static void DynamicReachesJavasMembers()
    {
        dynamic lists = JavaClass.For("java.util.ArrayList");
        dynamic list = lists();
        list.add("a");
        list.add(null);
        list.iterator();
        list.add(0, 5);
        list[2] = new[] { "x", "y" };
        Assert.Equal(3, (int)list.size());
        Assert.Equal("a", (string)list[1]);
        Assert.Equal(2, (int)list[2].length);
        Assert.Equal("y", (string)list[2][1]);
        Assert.Equal(["x", "y"], (string[])list[2]);
        Assert.Equal(1, (int)list.subList(0, 1).stream().count());
        int count = 0;
        foreach (object element in list)
        {
            count++;
        }

        Assert.Equal(3, count);

        dynamic map = JavaClass.For("java.util.HashMap").New();
        map["k"] = 1;
        map["k"] += 1;
        Assert.Equal("{k=2}", (string)map.ToString());

        dynamic type = Java.Data;
        dynamic data = type(4);
        data.anInt++;
        type.counter = data.anInt;
        Assert.Equal(5, Java.Data.GetField<long>("counter"));
        Assert.Equal("deeper", (string)type.Nested.Deeper.NAME);
        Assert.Equal("shade BLACK", (string)type.measure(type.Shade.BLACK));
        Assert.Equal("fixtures.calls.Data", (string)type.Name);
        Assert.Equal(3, (int)list.Call<int>("size"));

        Assert.Contains("size()", Assert.Throws<JavaException>(() => (object)list.Size()).Message);
        Assert.Contains("counter", Assert.Throws<JavaException>(() => (object)type.Counter).Message);
        Assert.Throws<InvalidCastException>(() => (string)list);
        list.Dispose();
        Assert.Throws<ObjectDisposedException>(() => (object)list.size());
    }

    private static async Task AwaitFutures()
    {
        Assert.Equal("done", await Futures.Call<JavaObject>("completedFuture", "done"));
        Assert.Equal(2, (int)await (dynamic)Futures.Call<JavaObject>("completedStage", 2));
        Assert.Equal(3, await Futures.Call<JavaObject>("supplyAsync", () => 3).AsTask<long>());
        await Assert.ThrowsAsync<InvalidCastException>(
            () => Futures.Call<JavaObject>("completedFuture", "a").AsTask<int>());
        Assert.Throws<InvalidCastException>(() => { _ = Java.NewList().AsTask<int>(); });

        JavaObject future = Futures.New();
        Task<int> dependent = future.Call<JavaObject>("copy").AsTask<int>();
        Assert.False(dependent.IsCompleted);
        future.Call<bool>("completeExceptionally", JavaClass.For("java.io.IOException").New("lost"));
        Assert.Equal("java.io.IOException: lost", (await Assert.ThrowsAsync<JavaException>(() => dependent)).Message);

        var failure = new TimeoutException();
        JavaObject failing = Futures.Call<JavaObject>("runAsync", new Java.Runnable(() => throw failure));
        Assert.Same(failure, await Assert.ThrowsAsync<TimeoutException>(() => failing.AsTask<object>()));

        using var cancellation = new CancellationTokenSource();
        future = Futures.New();
        Task<int>[] cancelled =
        [
            future.AsTask<int>(), future.AsTask<int>(cancellation.Token),
            Futures.New().Call<JavaObject>("minimalCompletionStage").AsTask<int>(cancellation.Token),
        ];
        await cancellation.CancelAsync();
        Assert.All(cancelled, task => Assert.True(task.IsCanceled));
        Assert.True(future.Call<bool>("isCancelled"));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Await(JavaObject? future, TaskCompletionSource<string> finished)
    {
        async Task Relay() => finished.SetResult(await (future ?? Futures.New()).AsTask<string>());
        return new WeakReference(Relay());
    }
}
