using System.Runtime.CompilerServices;
using System.Text;
using HeapBridge.Tests.Calls;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Peers;

internal static class SubclassTests
{
    private const string Shape = "fixtures.peers.Shape";

    [Test]
    public static void APeerExtendsAClass()
    {
        Assert.Equal("very plain square from nothing", new Square().Call<string>("describe"));
        Assert.Equal("very plain square from 4 sides", new Square(4).Call<string>("describe"));
        Assert.Equal("very plain square from 4 sides!?", new Square(4, "!", "?").Call<string>("describe"));

        var square = new Square();
        Assert.Same(square, Java.RoundTrip<JavaObject>(square));
        Assert.Equal(4, square.Call<int>("corners"));
        Assert.Equal(6, JavaClass.For(Shape).Call<int>("compareErased", square, square));
        Assert.Equal(9, square.Call<int>("getAsInt"));

        // Protected in Java, so it stays so.
        Java.Throws("java.lang.NoSuchMethodException", () => square.Call("adjective"));
    }

    [Test]
    public static void SuperReachesWhatIsInherited()
    {
        JavaSuper inherited = new Square(4).Inherited;
        Assert.Equal("plain", inherited.Call<string>("adjective"));
        Assert.Equal(1, inherited.Call<int>("hidden"));
        Assert.Equal("a+b", inherited.Call<string>("join", "a", "b"));

        Assert.Equal("red", inherited.GetField<string>("colour"));
        inherited.SetField("sides", 5);
        Assert.Equal(5, inherited.GetField<long>("sides"));
        inherited.SetField("scale", 3);
        Assert.Equal(3, new Square().Inherited.GetField<int>("scale"));
        inherited.SetField("hook", (int value) => value + 1);
        Assert.Equal(2, inherited.GetField<JavaObject>("hook").Call<int>("applyAsInt", 1));
        Assert.Equal("Goodbye, then", new Greeter().Call<string>("leave"));

        Assert.Contains(
            "abstract", Java.Throws("java.lang.NoSuchMethodException", () => inherited.Call("name")).Message);
        Assert.Contains(
            "sides", Java.Throws("java.lang.NoSuchFieldException", () => inherited.GetField<int>("secret")).Message);
        Java.Throws("java.lang.IllegalAccessException", () => inherited.SetField("madeBy", "me"));
        Java.Throws("java.lang.NoSuchMethodException", () => inherited.SetField("sides", "many"));
        Assert.Throws<ArgumentException>(() => inherited.Call("<init>"));
    }

    [Test]
    public static void AJavaConstructorCanCallDotNetAndThrow()
    {
        Assert.Equal("plain disc from the disc called disc", new Named("disc", fails: false).Call<string>("describe"));

        Bridge.Collect();
        long before = Bridge.Statistics.Peers;
        JavaException failure = Java.Throws("java.io.IOException", () => _ = new Named("ring", fails: true));
        Assert.Equal("no ring", failure.JavaMessage);
        failure.Throwable!.Dispose();
        Assert.Throws<ObjectDisposedException>(() => JavaClass.For(Shape).GetField<JavaObject>("escaped"));

        var original = new FormatException();
        Assert.Same(original, Assert.Throws<FormatException>(() => new Nameless(original)));
        Bridge.Collect();
        Assert.InRange(Bridge.Statistics.Peers, 0, before);
    }

    [Test]
    public static void OverloadsAreAnsweredOnlyWhereTheyFit()
    {
        JavaObject file = JavaClass.For("java.io.File").New("f");
        var square = new Square();
        Assert.Equal("C#'s text", square.Call<string>("visit", "a"));
        Assert.Equal("C#'s file", square.Call<string>("visit", file));
        Assert.Equal("Java's list", square.Call<string>("visit", Java.NewList()));

        square.Call("dispose");
        Assert.True(square.WasDisposedByJava);
        Assert.Equal(4, square.Call<int>("corners"));
    }

    [Test]
    public static void MistakesInASubclassAreExplained()
    {
        static string Refusal(Action action) => Java.Throws("java.lang.IllegalArgumentException", action).Message;
        Assert.Contains("final", Refusal(() => _ = new Empty("java.lang.String")));
        Assert.Contains("comes before", Refusal(() => _ = new Empty("java.lang.Runnable", Shape)));
        Assert.Contains("final int fixtures.peers.Shape.hidden()", Refusal(() => _ = new OverridesFinal()));
        Assert.Contains(
            "Candidates", Java.Throws("java.lang.NoSuchMethodException", () => _ = new Square("four")).Message);
        Assert.Contains(
            "no public or protected constructor",
            Java.Throws("java.lang.NoSuchMethodException", () => _ = new Empty("fixtures.peers.Clones")).Message);
        Assert.Contains(
            "String Name()",
            Java.Throws("java.lang.AbstractMethodError", () => new Empty(Shape).Call("describe")).Message);
    }

    [Test]
    public static void APeerCanBeAStreamAThreadOrAnException()
    {
        string text = string.Concat(Enumerable.Range(0, 10_000));
        var input = new Input(new MemoryStream(Encoding.UTF8.GetBytes(text)));
        Assert.Equal(text, Encoding.UTF8.GetString(input.Call<byte[]>("readAllBytes")));

        var worker = new Worker();
        worker.Call("start");
        worker.Call("join");
        Assert.Same(worker, worker.RanOn);
        Assert.Equal("worker", worker.Call<string>("getName"));

        var thrown = new Problem();
        JavaException caught = Assert.Throws<JavaException>(() => Java.Callbacks.Call("raise", thrown));
        Assert.Same(thrown, caught.Throwable);
        Assert.Equal("a problem, says C#", caught.JavaMessage);

        var disposed = new Empty("java.lang.RuntimeException");
        JavaObject wrapping = JavaClass.For("java.lang.Exception").New(disposed);
        disposed.Dispose();
        Assert.Null(Assert.IsType<JavaException>(JavaException.From(wrapping).InnerException).Throwable);
    }

    [Test]
    public static void APeerCanBeAWriterOrACache()
    {
        var text = new StringBuilder();
        var output = new Output(text);
        output.Call("write", "abcde", 1, 2);
        output.Call("append", JavaClass.For("java.lang.StringBuilder").New("built"));
        Assert.Equal("bc<built>", text.ToString());

        var cache = new Cache(capacity: 2);
        foreach (string key in (string[])["a", "b", "a", "c"])
        {
            cache.Call("put", key, 0);
        }

        Assert.Equal("{a=0, c=0}", cache.Call<string>("toString"));
    }

    [Test]
    public static void ACloneIsNotThePeer()
    {
        var list = new Counting();
        Assert.Equal(7, list.Call<int>("size"));
        Assert.Throws<ObjectDisposedException>(() => list.Call<JavaObject>("clone"));
        JavaException failure = Java.Throws(
            "java.lang.IllegalStateException",
            () => JavaClass.For("fixtures.peers.Clones").Call("sizeOfClone", list));
        Assert.Contains("clone", failure.Message);
    }

    [Test(Policies = Policies.Both)]
    public static void ACycleThroughAnInheritedFieldLivesOnlyWhileItIsReachable()
    {
        var census = new Census();
        MakeCycles(census);
        Bridge.Collect();
        Assert.Equal(1, census.SettledCount());
        Assert.Equal(0, JavaRoots.Ask(0));

        JavaRoots.Clear();
        Bridge.Collect();
        Assert.Equal(0, census.SettledCount());
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void MakeCycles(Census census)
    {
        JavaRoots.Set(0, new Ring(census.NewWitness()));
        for (int i = 0; i < 100; i++)
        {
            _ = new Ring(census.NewWitness());
        }
    }

    private class Square(params object?[] arguments) : JavaPeer(Shape, arguments, "java.util.function.IntSupplier")
    {
        public JavaSuper Inherited => Super;

        public bool WasDisposedByJava { get; private set; }

        public string Name() => "square";

        public int Corners() => Super.Call<int>("corners") + 4;

        public int CompareTo(JavaObject other) => Super.Call<int>("compareTo", other) + 1;

        public int GetAsInt() => 9;

        public string Visit(string text) => "C#'s text";

        protected string Adjective() => "very " + Super.Call<string>("adjective");

        // Java's is public, and a protected method answers only a protected one.
        protected string Describe() => "wrong";

        [JavaOverride("visit", Parameters = ["java.io.File"])]
        private string VisitFile(JavaObject file) => "C#'s file";

        [JavaOverride("dispose")]
        private void DisposeForJava() => WasDisposedByJava = true;
    }

    private sealed class Named(string name, bool fails) : JavaPeer(Shape, [fails])
    {
        public string Name() => name;
    }

    private sealed class Nameless(Exception failure) : JavaPeer(Shape, [false])
    {
        public string Name() => throw failure;
    }

    private sealed class OverridesFinal() : JavaPeer(Shape)
    {
        [JavaOverride("hidden")]
        public int Hidden() => 2;
    }

    private sealed class Greeter() : JavaPeer("fixtures.calls.Callbacks$Greeter")
    {
        public string Leave() => Super.Call<string>("leave") + ", then";
    }

    private sealed class Empty(params string[] supertypes) : JavaPeer(supertypes);

    private sealed class Input(Stream source) : JavaPeer("java.io.InputStream")
    {
        public int Read() => source.ReadByte();

        public int Read(byte[] buffer, int offset, int length) =>
            source.Read(buffer, offset, Math.Min(length, 1000)) is var count && count == 0 && length != 0 ? -1 : count;
    }

    private sealed class Output(StringBuilder text) : JavaPeer("java.io.Writer")
    {
        public void Write(JavaArray<char> buffer, int offset, int length) =>
            text.Append(buffer.Skip(offset).Take(length).ToArray());

        public Output Append(string more)
        {
            text.Append($"<{more}>");
            return this;
        }
    }

    private class Cache(int capacity) : JavaPeer("java.util.LinkedHashMap", [16, 0.75f, true])
    {
        protected bool RemoveEldestEntry(JavaObject eldest) => Super.Call<int>("size") > capacity;
    }

    private sealed class Worker() : JavaPeer("java.lang.Thread", ["worker"])
    {
        public JavaObject? RanOn { get; private set; }

        public void Run() => RanOn = Java.CurrentThread;
    }

    private sealed class Problem() : JavaPeer("java.lang.RuntimeException", ["a problem"])
    {
        public string GetMessage() => Super.Call<string>("getMessage") + ", says C#";
    }

    private sealed class Counting() : JavaPeer("java.util.ArrayList")
    {
        public int Size() => 7;
    }

    /// <summary>Its Java half holds a lambda, which holds its .NET half.</summary>
    private sealed class Ring : JavaPeer
    {
        public Ring(Census.Witness witness)
            : base(Shape, "java.util.function.IntSupplier") =>
            Super.SetField("hook", (int _) => Call<int>("corners") + witness.Verify());

        public int GetAsInt() => Super.GetField<JavaObject>("hook").Call<int>("applyAsInt", 0);
    }
}
