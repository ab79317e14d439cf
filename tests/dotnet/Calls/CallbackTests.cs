using System.Reflection;

namespace HeapBridge.Tests.Calls;

internal static class CallbackTests
{
    [Test]
    public static void EveryKindOfValueReachesDotNetAndReturns() =>
        Assert.Equal(
            "true -128 65535 -32768 -2147483648 -9223372036854775808 -1.5 -2.5 -1|b|0.5|15 -2||0.25|True|e|9",
            Java.Callbacks.Call<string>("callAll", new Echoes()));

    [Test]
    public static void AHolderComesBackAsItself()
    {
        var job = new Java.Runnable(() => { });
        Assert.Same(job, Java.RoundTrip<Java.Runnable>(job));
        Assert.Same(job, Java.RoundTrip<JavaObject>(job));
        Assert.Same(job, Java.RoundTrip<object>(job));
        Assert.Same(job, Java.Callbacks.Call<object>("onNewThread", new Java.Callable(() => job)));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<Java.Callable>(job));
    }

    [Test]
    public static void ErasedParametersTakeTheTypesThatDotNetDeclares()
    {
        JavaObject list = JavaClass.For("java.util.Arrays").Call<JavaObject>("asList", "ccc", "a", "bb");
        list.Call("sort", new ByLength().Call<JavaObject>("reversed"));
        Assert.Equal("[ccc, bb, a]", list.ToString());
        Assert.Throws<InvalidCastException>(() => new ByLength().Call("compare", 1, 2));
    }

    [Test]
    public static void DefaultMethodsStayUnlessAnswered()
    {
        var greeter = new Greeter();
        Assert.Equal("Hello, C#", greeter.Call<string>("greet"));
        Assert.Equal("Later", greeter.Call<string>("leave"));
        Assert.Equal(7, Java.Callbacks.Call<int>("reveal", greeter));
    }

    [Test]
    public static void ObjectMethodsAreIdentityUnlessOverridden()
    {
        var plain = new ByLength();
        Assert.Contains("ByLength", plain.Call<string>("toString"));
        Assert.True(plain.Call<bool>("equals", plain));
        Assert.False(plain.Call<bool>("equals", new ByLength()));
        Assert.NotEqual(plain, new ByLength());

        JavaObject set = JavaClass.For("java.util.HashSet").New();
        Assert.True(set.Call<bool>("add", new Key(1)));
        Assert.False(set.Call<bool>("add", new Key(1)));
        Assert.Equal($"[{typeof(Key)} 1]", set.ToString());
    }

    [Test]
    public static void MistakesInAPeerAreExplained()
    {
        Assert.Contains(
            "void Run()",
            Java.Throws("java.lang.AbstractMethodError", () => new Empty("java.lang.Runnable").Call("run")).Message);
        Java.Throws("java.lang.ClassNotFoundException", () => _ = new Empty("no.Such"));
        Assert.Throws<ArgumentException>(() => new Empty(""));
        Assert.Contains("Accept(Int32)", Assert.Throws<AmbiguousMatchException>(() => new Undecided()).Message);
        Assert.Contains(
            "primitive",
            Java.Throws("java.lang.IllegalStateException", () => new WrongResult().Call("getAsInt")).Message);
    }

    private sealed class Echoes() : JavaPeer("fixtures.calls.Callbacks$Primitives")
    {
        public bool Echo(bool value) => value;

        public sbyte Echo(sbyte value) => value;

        public char Echo(char value) => value;

        public short Echo(short value) => value;

        public int Echo(int value) => value;

        public long Echo(long value) => value;

        public float Echo(float value) => value;

        public double Echo(double value) => value;

        public string Four(long a, string b, float c, int[] d) => $"{a}|{b}|{c}|{d.Sum()}";

        public string Six(sbyte a, string? b, double c, Echoes d, char e, int? f) => $"{a}|{b}|{c}|{d == this}|{e}|{f}";
    }

    private sealed class ByLength() : JavaPeer("java.util.Comparator")
    {
        public int Compare(string first, string second) => first.Length - second.Length;
    }

    private sealed class Greeter() : JavaPeer("fixtures.calls.Callbacks$Greeter", "fixtures.calls.Callbacks$Hidden")
    {
        public string Name() => "C#";

        public string Leave() => "Later";

        public int Secret() => 7;
    }

    private sealed class Key(int id) : JavaPeer
    {
        public override bool Equals(object? obj) => obj is Key other && other.GetHashCode() == id;

        public override int GetHashCode() => id;

        public override string ToString() => $"{base.ToString()} {id}";
    }

    private sealed class Empty(params string[] interfaces) : JavaPeer(interfaces);

    private sealed class Undecided() : JavaPeer("java.util.function.Consumer")
    {
        public int Accept(int value) => value;

        public string Accept(string value) => value;
    }

    private sealed class WrongResult() : JavaPeer("java.util.function.IntSupplier")
    {
        public string GetAsInt() => "one";
    }
}
