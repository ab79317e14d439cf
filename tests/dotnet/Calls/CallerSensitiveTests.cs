namespace HeapBridge.Tests.Calls;

internal static class CallerSensitiveTests
{
    private const string Plugin = "fixtures.calls.Plugin";

    private static JavaClass Class => JavaClass.For("java.lang.Class");

    [Test]
    public static void ForNameFindsApplicationClasses()
    {
        static string Find() => Class.Call<JavaObject>("forName", Plugin).Call<string>("getName");
        Assert.Equal(Plugin, Find());
        Assert.Equal(Plugin, Java.Callbacks.Call<string>("onNewThread", new Java.Callable(Find)));
        Java.Throws("java.lang.ClassNotFoundException", () => Class.Call("forName", "no.Such"));
    }

    [Test]
    public static void TheCallerIsInTheApplicationsClassLoader()
    {
        JavaObject lookup = JavaClass.For("java.lang.invoke.MethodHandles").Call<JavaObject>("lookup");
        Assert.Equal(
            JavaClass.For("java.lang.ClassLoader").Call<JavaObject>("getSystemClassLoader"),
            lookup.Call<JavaObject>("lookupClass").Call<JavaObject>("getClassLoader"));
    }

    [Test]
    public static void LoggersCanBeMade()
    {
        JavaObject logger = JavaClass.For("java.util.logging.Logger").Call<JavaObject>("getLogger", "first");
        Assert.Equal("first", logger.Call<string>("getName"));
        Assert.Equal("second", Java.System.Call<JavaObject>("getLogger", "second").Call<string>("getName"));
    }

    [Test]
    public static void ServicesCanBeLoaded()
    {
        JavaObject providers = JavaClass.For("java.util.ServiceLoader")
            .Call<JavaObject>("load", JavaClass.For("java.nio.file.spi.FileSystemProvider"))
            .Call<JavaObject>("iterator");
        List<string> schemes = [];
        while (providers.Call<bool>("hasNext"))
        {
            schemes.Add(providers.Call<JavaObject>("next").Call<string>("getScheme"));
        }

        Assert.Contains("jar", schemes);
    }

    [Test]
    public static void ReflectionChecksAccessAsForApplicationCode()
    {
        JavaObject plugin = JavaClass.For(Plugin).New();
        JavaObject secret = plugin.Call<JavaObject>("getClass").Call<JavaObject>("getDeclaredField", "secret");
        Java.Throws("java.lang.IllegalAccessException", () => secret.Call("get", plugin));
        secret.Call("setAccessible", true);
        Assert.Equal("kept", secret.Call<string>("get", plugin));

        JavaObject closed = Class.Call<JavaObject>("forName", "java.lang.String")
            .Call<JavaObject>("getDeclaredField", "value");
        Assert.False(closed.Call<bool>("trySetAccessible"));
    }

    [Test]
    public static void VarargsAndWidePrimitivesReachTheMethod()
    {
        JavaObject concat = Class.Call<JavaObject>("forName", "java.lang.String")
            .Call<JavaObject>("getMethod", "concat", JavaClass.For("java.lang.String"));
        Assert.Equal("ab", concat.Call<string>("invoke", "a", "b"));

        JavaObject plugin = JavaClass.For(Plugin).New();
        JavaObject count = plugin.Call<JavaObject>("getClass").Call<JavaObject>("getField", "count");
        count.Call("setLong", plugin, long.MinValue);
        Assert.Equal(long.MinValue, count.Call<long>("getLong", plugin));
    }

    [Test]
    public static void ApplicationObjectsCanBeDeserialized()
    {
        JavaObject bytes = JavaClass.For("java.io.ByteArrayOutputStream").New();
        JavaObject output = JavaClass.For("java.io.ObjectOutputStream").New(bytes);
        output.Call("writeObject", JavaClass.For(Plugin).New());
        output.Call("close");

        JavaObject input = JavaClass.For("java.io.ObjectInputStream")
            .New(JavaClass.For("java.io.ByteArrayInputStream").New(bytes.Call<byte[]>("toByteArray")));
        Assert.Equal("plugin kept", input.Call<JavaObject>("readObject").ToString());
    }
}
