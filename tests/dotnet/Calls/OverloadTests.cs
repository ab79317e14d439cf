namespace HeapBridge.Tests.Calls;

internal static class OverloadTests
{
    private const string NoSuchMethod = "java.lang.NoSuchMethodException";

    [Test]
    public static void WideningComesBeforeBoxing()
    {
        Assert.Equal("int 1", Call("number", 1));
        Assert.Equal("int 97", Call("number", 'a'));
        Assert.Equal("int -1", Call("number", (sbyte)-1));
        Assert.Equal("long 1", Call("number", 1L));
        Assert.Equal("double 1.5", Call("number", 1.5f));
        Assert.Equal("Object true", Call("number", true));
        Assert.Equal("float 3.0", Call("widened", 3L));
        Assert.Equal("Integer 3", Call("boxed", 3));
    }

    [Test]
    public static void AJavaBoxIsAnObjectFirst()
    {
        JavaObject three = Java.RoundTrip<JavaObject>(3);
        Assert.Equal("Object 3", Call("number", three));
        Assert.Equal("float 3.0", Call("widened", three));

        JavaObject list = Java.NewList();
        list.Call("add", 3);
        list.Call("add", 0);
        Assert.Equal(3, list.Call<int>("remove", 0));
        Assert.True(list.Call<bool>("remove", Java.RoundTrip<JavaObject>(0)));
    }

    [Test]
    public static void TheMostSpecificWinsEachTime()
    {
        for (int repeat = 0; repeat < 2; repeat++)
        {
            Assert.Equal("String", Call("text", "a"));
            Assert.Equal("String", Call("text", null));
            Assert.Equal("CharSequence", Call("text", JavaClass.For("java.lang.StringBuilder").New()));
            Assert.Equal("Object", Call("text", Java.NewList()));
        }
    }

    [Test]
    public static void VarargsComeLast()
    {
        Assert.Equal("fixed", Call("rest", "a"));
        Assert.Equal("long[1, 97]", Call("rest", "a", 1, 'a'));
        Assert.Equal("long[5]", Call("rest", "a", new long[] { 5 }));
        Assert.Equal("String[b, null]", Call("rest", "a", "b", null));
        Assert.Equal("1 x", JavaClass.For("java.lang.String").Call<string>("format", "%d %s", 1, "x"));

        JavaClass arrays = JavaClass.For("java.util.Arrays");
        Assert.Equal(0, arrays.Call<JavaObject>("asList").Call<int>("size"));
        object[] most = [.. Enumerable.Range(0, 255).Select(i => $"{i}")];
        Assert.Equal("254", arrays.Call<JavaObject>("asList", most).Call<string>("get", 254));
    }

    [Test]
    public static void ClassesNeedNotBePublicOrExported()
    {
        JavaObject list = JavaClass.For("java.util.List").Call<JavaObject>("of", "a", "b");
        Assert.Equal("a", list.Call<JavaObject>("iterator").Call<string>("next"));
        Assert.Equal(
            "b",
            JavaClass.For(
                "java.nio.file.Path").Call<JavaObject>("of", "a", "b").Call<JavaObject>("getFileName").ToString());
        Assert.Equal(
            2, JavaClass.For("java.lang.StringBuilder").New("a").Call<JavaObject>("append", 1).Call<int>("length"));
    }

    [Test]
    public static void ErrorsListTheCandidates()
    {
        Assert.Equal(
            "fixtures.calls.Overloaded.ambiguous(null) is ambiguous. Candidates:\n"
            + "  ambiguous(java.lang.Integer)\n  ambiguous(java.lang.String)",
            Java.Throws(NoSuchMethod, () => Call("ambiguous", null)).JavaMessage);
        Assert.Equal(
            "fixtures.calls.Overloaded.widened(double) matches no overload. Candidates:\n"
            + "  widened(float)\n  widened(java.lang.Long)",
            Java.Throws(NoSuchMethod, () => Call("widened", 1.0)).JavaMessage);
        Assert.Contains(
            "no public method sise. Candidates:\n  size()",
            Java.Throws(NoSuchMethod, () => Java.NewList().Call("sise")).Message);
        Assert.Contains(
            "no public static method size",
            Java.Throws(NoSuchMethod, () => JavaClass.For("java.util.List").Call("size")).Message);
        Assert.Contains("no public constructor", Java.Throws(NoSuchMethod, () => Java.Overloaded.New()).Message);
        Java.Throws("java.lang.InstantiationException", () => JavaClass.For("java.lang.Number").New());
    }

    private static string Call(
        string method, params object?[]? arguments) => Java.Overloaded.Call<string>(method, arguments);
}
