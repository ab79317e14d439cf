using HeapBridge.Tests.Calls;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Peers;

internal static class RegistrationTests
{
    private const string Shape = "fixtures.peers.Shape";
    private const string Supplier = "java.util.function.IntSupplier";

    [Test]
    public static void JavaInstantiatesARegisteredClassByName()
    {
        JavaClass type = JavaPeer.Register<Plugin>("plugins.Plain", Supplier);
        Plugin made = Instantiate<Plugin>("plugins.Plain");
        Assert.Equal(0, made.Call<int>("getAsInt"));
        Assert.Equal("plugins.Plain", made.Call<JavaObject>("getClass").Call<string>("getName"));
        Assert.Same(made, Java.RoundTrip<object>(made));
        Assert.NotSame(made, Instantiate<Plugin>("plugins.Plain"));
        Assert.Equal(3, Assert.IsType<Plugin>(type.New("abc")).Call<int>("getAsInt"));

        int calls = 0;
        JavaPeer.Register<Plugin>("plugins.Outer$Made", () => new Plugin(new string('x', ++calls)), Supplier);
        Assert.Equal(1, Instantiate<JavaObject>("plugins.Outer$Made").Call<int>("getAsInt"));
        Assert.Equal(2, Instantiate<JavaObject>("plugins.Outer$Made").Call<int>("getAsInt"));

        JavaPeer.Register<Java.Callable>(
            "plugins.Named", () => new Java.Callable(() => 4), "java.util.concurrent.Callable");
        Assert.Equal(4, Instantiate<JavaObject>("plugins.Named").Call<int>("call"));

        JavaClass shape = JavaPeer.Register<Polygon>("plugins.Polygon", Shape);
        Assert.Equal("plain 5-gon from 5 sides!", shape.New(5, "!").Call<string>("describe"));
    }

    /// <summary>In dotnet/android#10989, each object that Java constructed got a second peer, which leaked.</summary>
    [Test(Policies = Policies.Both)]
    public static void ActivationMakesOnePeerAndLeaksNothing()
    {
        const int Count = 500;
        var census = new Census();
        int constructed = 0;
        Cyclic Make()
        {
            Interlocked.Increment(ref constructed);
            return new Cyclic(census.NewWitness());
        }

        JavaPeer.Register<Cyclic>("plugins.Early", (bool fails) => Make(), Shape);
        JavaClass raced = JavaPeer.Register<Cyclic>("plugins.Raced", (char threads) => Make(), Shape);
        Bridge.Collect();
        long before = Bridge.Statistics.Peers;

        // Its Java constructor calls C# twice, before it has returned.
        JavaClass.For(Shape).Call("instantiateAndDrop", "plugins.Early", Count);
        Assert.Equal(Count, constructed);
        Java.OnThreads(20, () => raced.New((char)3));
        Assert.Equal(Count + 20, constructed);

        Bridge.Collect();
        Assert.Equal(0, census.SettledCount());
        Assert.InRange(Bridge.Statistics.Peers, 0, before);
    }

    [Test]
    public static void AFailedActivationIsReportedToJava()
    {
        var original = new FormatException();
        Plugin? escaped = null;
        Plugin Fail()
        {
            escaped = new Plugin();
            throw original;
        }

        JavaClass failing = JavaPeer.Register<Plugin>("plugins.Failing", Fail, Supplier);
        Assert.Same(original, Assert.Throws<FormatException>(() => failing.New()));
        Assert.Throws<ObjectDisposedException>(() => escaped!.Call("getAsInt"));

        var old = new Plugin();
        JavaClass stale = JavaPeer.Register<Plugin>("plugins.Stale", () => old, Supplier);
        Assert.Contains("must return", Assert.Throws<InvalidOperationException>(() => stale.New()).Message);

        JavaClass altered = JavaPeer.Register<Polygon>(
            "plugins.Altered", (long sides, string[] labels) => new Polygon(sides + 1, labels), Shape);
        Assert.Contains("not [4, []]", Refusal(() => altered.New(3)));

        JavaClass partial = JavaPeer.Register<Java.Runnable>("plugins.Partial", () => new Java.Runnable(() => { }));
        Assert.Contains("without java.lang.Runnable", Refusal(() => partial.New()));
    }

    [Test]
    public static void MistakesInARegistrationAreExplained()
    {
        JavaPeer.Register<Plugin>("plugins.Once");
        Assert.Contains("already", Refusal(() => JavaPeer.Register<Plugin>("plugins.Once")));
        Assert.Contains("already", Refusal(() => JavaPeer.Register<Plugin>(Shape)));
        Assert.Contains("not a class name", Refusal(() => JavaPeer.Register<Plugin>("plugins/Slash")));
        Assert.Contains(
            "FilterReader(java.io.Reader)", Refusal(() => JavaPeer.Register<Plugin>("a.B", "java.io.FilterReader")));
        Java.Throws("java.lang.SecurityException", () => JavaPeer.Register<Plugin>("java.lang.Mine"));
        Assert.Throws<ArgumentException>(() => JavaPeer.Register<Plugin>("a.B", (Uri address) => new Plugin()));

        // None of those used the name up.
        Assert.IsType<Plugin>(JavaPeer.Register<Plugin>("a.B").New());
    }

    private static T Instantiate<T>(string name) => JavaClass.For(Shape).Call<T>("instantiate", name);

    private static string Refusal(Action action) => Java.Throws("java.lang.IllegalArgumentException", action).Message;

    private sealed class Plugin(string setting) : JavaPeer
    {
        public Plugin()
            : this("")
        {
        }

        public int GetAsInt() => setting.Length;
    }

    private sealed class Polygon(long sides, string[] labels) : JavaPeer(Shape, [sides, labels])
    {
        public string Name() => $"{Super.GetField<long>("sides")}-gon";
    }

    private sealed class Cyclic : JavaPeer
    {
        private readonly Census.Witness _witness;
        private readonly JavaObject _list = Java.NewList();

        public Cyclic(Census.Witness witness)
        {
            _witness = witness;
            _list.Call("add", this);
        }

        public string Name() => $"{_witness?.Verify()}";
    }
}
