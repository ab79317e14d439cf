using System.Runtime.CompilerServices;
using System.Text.Json.Nodes;
using HeapBridge.Tests.Calls;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Peers;

internal static class LambdaTests
{
    private static JavaClass Functions => JavaClass.For("fixtures.peers.Functions");

    private static JavaClass IntSupplier => JavaClass.For("java.util.function.IntSupplier");

    [Test]
    public static void ALambdaGoesWhereverJavaTakesAFunctionalInterface()
    {
        JavaObject list = JavaClass.For("java.util.Arrays").Call<JavaObject>("asList", "ccc", "a", "bb");
        list.Call("sort", (string first, string second) => first.Length - second.Length);
        List<string> seen = [];
        list.Call("forEach", (Action<string>)seen.Add);
        Assert.Equal(["a", "bb", "ccc"], seen);

        JavaObject stream = list.Call<JavaObject>("stream").Call<JavaObject>("filter", (string text) => text != "a");
        Assert.Equal(5, stream.Call<JavaObject>("mapToInt", (string text) => text.Length).Call<int>("sum"));

        Assert.Equal(
            "1 2 c 0.5 e True",
            Functions.Call<string>(
                "wide", (int a, long b, string c, double d, char e, bool f) => $"{a} {b} {c} {d} {e} {f}"));
        Assert.Equal(6, Functions.Call<int>("measure", (string text) => text.Length));
        Assert.Equal(21, Functions.Call<int>("curried", (int value) => () => value + 1));
        Assert.Equal(7, Functions.Call<int>("reveal", () => 7));
        Assert.Equal(3, Functions.Call<int>("sum", () => 1, () => 2));

        Functions.SetField("field", () => 8);
        Assert.Equal(8, Functions.GetField<JavaObject>("field").Call<int>("getAsInt"));

        JavaObject task = JavaClass.For("java.util.concurrent.FutureTask").New(() => 9);
        task.Call("run");
        Assert.Equal(9, task.Call<int>("get"));
        Assert.Contains(
            "() => System.Decimal (which Java cannot take)",
            Assert.Throws<JavaException>(() => JavaClass.For("java.util.concurrent.FutureTask").New(() => 9m)).Message);
    }

    [Test]
    public static void OverloadsAreChosenByTheLambdasSignature()
    {
        static string Pick(Delegate function) => Functions.Call<string>("pick", function);
        Assert.Equal("Runnable", Pick(() => { }));
        Assert.Equal("Callable", Pick(() => "text"));
        Assert.Equal("IntSupplier", Pick(() => 1));
        Assert.Equal("LongSupplier", Pick(() => 1L));
        Assert.Equal("Consumer", Pick((string _) => { }));
        Assert.Equal("IntConsumer", Pick((int _) => { }));
        Assert.Equal("Function", Pick((JavaObject value) => value));

        // Java cannot take this result, so it is dropped.
        Assert.Equal("Runnable", Pick(() => new Version()));

        static string Refusal(Action action) => Java.Throws("java.lang.NoSuchMethodException", action).Message;
        Assert.Contains("ambiguous", Refusal(() => Functions.Call("either", () => 1)));
        Assert.Contains("(int, int) => void", Refusal(() => Pick((int _, int _) => { })));
        Assert.Contains("matches no overload", Refusal(() => Functions.Call("neither", (int _) => { })));
        Assert.Contains("matches no overload", Refusal(() => Java.NewList().Call("add", () => 1)));
        Assert.Contains("Uri", Assert.Throws<ArgumentException>(() => Pick((Uri _) => { })).Message);

        JavaObject supplier = JavaClass.For("java.util.function.Supplier").Implement(() => 1);
        Assert.Equal("Supplier", Functions.Call<string>("either", supplier));
    }

    [Test]
    public static void ALambdaEqualsItsDelegateAndComesBackAsIt()
    {
        JavaObject source = JavaClass.For("java.beans.PropertyChangeSupport").New("bean");
        List<int> seen = [];
        void Listen(JavaObject change) => seen.Add(change.Call<int>("getNewValue"));
        source.Call("addPropertyChangeListener", new Action<JavaObject>(Listen));
        source.Call("firePropertyChange", "size", 0, 1);
        source.Call("removePropertyChangeListener", new Action<JavaObject>(Listen));
        source.Call("firePropertyChange", "size", 1, 2);
        Assert.Equal([1], seen);

        Func<int> function = () => 1;
        Functions.SetField("field", function);
        Assert.Same(function, Functions.GetField<Func<int>>("field"));
        Assert.Throws<InvalidCastException>(() => Functions.GetField<Action>("field"));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<Func<int>>(Java.NewList()));
    }

    [Test]
    public static void ALambdaServesAnotherClassLoaderAndLetsItGo()
    {
        var census = new JavaCensus();
        CallInAnotherLoader(census);
        Bridge.Collect();
        Assert.False(census.IsLiving(0));
    }

    [Test]
    public static void ChangesToAnArrayParameterReachJava()
    {
        static string After(Delegate change, object array) => Functions.Call<string>("afterChanges", change, array);
        Assert.Equal("[[1, 7, 3, 8]]", After((int[] values) => (values[1], values[3]) = (7, 8), new[] { 1, 2, 3, 4 }));
        Assert.Equal("[[1, 2]]", After((byte[] values) => values.Length, new byte[] { 1, 2 }));
        Assert.Equal("[[-0.0]]", After((double[] values) => values[0] = -0.0, new[] { 0.0 }));
        Assert.Equal("[[null, b]]", After((string?[] values) => values[0] = null, new[] { "a", "b" }));
        Assert.Equal("[[a, c]]", After((object[] values) => values[1] = "c", new[] { "a", "b" }));
        Assert.Equal("[[x]]", After((char[] values) => int.Parse($"{values[0] = 'x'}"), new[] { 'a' }));
    }

    [Test(Collectors = Collectors.G1 | Collectors.Z, Policies = Policies.Both, Environment = DotNetHeap.SmallNursery)]
    public static void ALambdaLivesOnlyWhileEitherHeapReachesIt()
    {
        var census = new Census();
        MakeCycles(census);
        for (int i = 0; i < 3; i++)
        {
            DotNetHeap.CollectNaturally();
            JavaHeap.Collect();
            Assert.Equal(1, JavaRoots.Ask(0));
        }

        Bridge.Collect();
        Assert.Equal(1, census.SettledCount());
        Assert.Equal(1, JavaRoots.Ask(0));

        JavaRoots.Clear();
        Bridge.Collect();
        Assert.Equal(0, census.SettledCount());
    }

    /// <summary>Together, the cycles are ten times the size of either heap.</summary>
    [Test(JvmArguments = "-Xmx48m", Environment = "DOTNET_GCHeapHardLimit=3000000", CheckJni = false)]
    public static void LambdasInCyclesNeedNoDisposing()
    {
        const int Bytes = 50_000;
        for (int i = 0; i < 10_000; i++)
        {
            byte[] payload = new byte[Bytes];
            JavaObject source = JavaClass.For("java.beans.PropertyChangeSupport").New(payload);
            source.Call("addPropertyChangeListener", (JavaObject _) => payload[0] = (byte)(source is null ? 0 : 1));
            source.Call("firePropertyChange", "size", 0, 1);
            Assert.Equal(1, payload[0]);
        }
    }

    /// <summary>As under NativeAOT.</summary>
    [Test(Jdks = Jdks.V25, StartsJvmItself = true)]
    public static void CallbacksWorkWithoutDynamicCode()
    {
        JsonNode settings = JsonNode.Parse(
            File.ReadAllText(Path.ChangeExtension(typeof(LambdaTests).Assembly.Location, "runtimeconfig.json")))!;
        settings["runtimeOptions"]!["configProperties"]![$"{typeof(RuntimeFeature)}.IsDynamicCodeSupported"] = false;
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        string file = Path.Combine(folder.FullName, "app.runtimeconfig.json");
        File.WriteAllText(file, settings.ToJsonString());
        using var child = new ChildProcess(
            ((Action)CallWithoutDynamicCode).Method,
            Configuration.Current with { StartsJvmItself = false },
            start => Array.ForEach([file, "--runtimeconfig", "exec"], word => start.ArgumentList.Insert(0, word)));
        int? status = child.WaitForExit(TimeSpan.FromMinutes(2));
        folder.Delete(recursive: true);
        Assert.True(status == TestHost.Passed, child.Output);
    }

    private static void CallWithoutDynamicCode()
    {
        Assert.False(RuntimeFeature.IsDynamicCodeSupported);
        ALambdaGoesWhereverJavaTakesAFunctionalInterface();
        ChangesToAnArrayParameterReachJava();
        CallbackTests.EveryKindOfValueReachesDotNetAndReturns();
        CallbackTests.ErasedParametersTakeTheTypesThatDotNetDeclares();
        SubclassTests.APeerCanBeAStreamAThreadOrAnException();
        RegistrationTests.JavaInstantiatesARegisteredClassByName();
        ExceptionTests.ADotNetExceptionComesBackAsItself();
        ExceptionTests.ExceptionsCrossAsArgumentsAndResults();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void CallInAnotherLoader(JavaCensus census)
    {
        JavaObject folder = JavaClass.For("java.net.URI").New($"{new Uri(Configuration.Fixtures).AbsoluteUri}/");
        JavaObject[] path = [folder.Call<JavaObject>("toURL")];
        JavaObject loader = JavaClass.For("java.net.URLClassLoader").New(path, null);
        JavaClass functions = loader.Call<JavaClass>("loadClass", Functions.Name);
        Assert.NotEqual(Functions, functions);
        Assert.Equal(21, functions.Call<int>("curried", (int value) => () => value + 1));
        Assert.Equal(7, functions.Call<int>("reveal", () => 7));
        census.Watch(0, loader);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void MakeCycles(Census census)
    {
        for (int i = 0; i < 100; i++)
        {
            Census.Witness witness = census.NewWitness();
            JavaObject list = Java.NewList();
            JavaObject lambda = IntSupplier.Implement(() => witness.Verify() >= 0 ? list.Call<int>("size") : -1);
            list.Call("add", lambda);
            JavaRoots.Set(0, lambda);
        }
    }
}
