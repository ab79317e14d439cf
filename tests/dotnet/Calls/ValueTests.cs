namespace HeapBridge.Tests.Calls;

internal static class ValueTests
{
    [Test]
    public static void PrimitivesCrossUnchanged()
    {
        Assert.Equal(
            "true -128 65535 -32768 -2147483648 -9223372036854775808 -1.5 -2.5",
            Java.Overloaded.Call<string>(
                "all", true, sbyte.MinValue, char.MaxValue, short.MinValue, int.MinValue, long.MinValue, -1.5f, -2.5));

        Assert.True(JavaClass.For("java.lang.Boolean").Call<bool>("parseBoolean", "true"));
        Assert.Equal(-128, JavaClass.For("java.lang.Byte").Call<sbyte>("parseByte", "-128"));
        Assert.Equal('\uff00', JavaClass.For("java.lang.Character").Call<char>("reverseBytes", '\u00ff'));
        Assert.Equal(-2, JavaClass.For("java.lang.Short").Call<short>("parseShort", "-2"));
        JavaClass math = JavaClass.For("java.lang.Math");
        Assert.Equal(-3, math.Call<int>("min", -3, 1));
        Assert.Equal(long.MinValue, math.Call<long>("min", long.MinValue, 1));
        Assert.Equal(-1.5f, math.Call<float>("min", -1.5f, 1f));
        Assert.Equal(-2.5, math.Call<double>("min", -2.5, 1.0));
    }

    [Test]
    public static void PrimitivesAreBoxedAndUnboxed()
    {
        foreach (object value in new object[] { true, (sbyte)-1, 'x', (short)-2, -3, -4L, -5f, -6.0 })
        {
            Assert.Equal(value, Java.RoundTrip<object>(value));
        }

        Assert.Equal(200, Java.RoundTrip<byte>((byte)200));
        Assert.Equal((byte)200, Java.RoundTrip<byte?>((byte)200));
        Assert.Equal(7, Java.RoundTrip<int?>(7));
        Assert.Null(Java.RoundTrip<int?>(null));
        Assert.Equal(7, Java.RoundTrip<JavaObject>(7).Call<int>("intValue"));
    }

    [Test]
    public static void AnUnsignedByteKeepsItsValueWhenItWidens()
    {
        const byte Large = 200;
        JavaClass integers = JavaClass.For("java.lang.Integer");
        Assert.Equal("200", integers.Call<string>("toString", Large));
        Assert.Equal("200", integers.GetMethod<string>("toString", "int").Call(Large));
        Assert.Equal("-56", integers.Call<string>("toString", unchecked((sbyte)Large)));
        Assert.Equal("-56", JavaClass.For("java.lang.Byte").Call<string>("toString", Large));
        JavaObject doubles = JavaClass.For("java.util.stream.DoubleStream").Call<JavaObject>("of", Large, Large);
        Assert.Equal(400, doubles.Call<double>("sum"));
        Assert.Equal(200, JavaClass.For("java.util.function.IntSupplier").Implement(() => Large).Call<int>("getAsInt"));
    }

    [Test]
    public static void ResultsWidenButNeverNarrow()
    {
        Assert.Equal(-7L, Java.RoundTrip<long>(-7));
        Assert.Equal(0.5, Java.RoundTrip<double>(0.5f));
        Assert.Equal(0L, Java.NewList().Call<long>("size"));

        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<int>(1L));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<short>('c'));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<int>(true));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<int>(null));
        Assert.Throws<InvalidCastException>(() => Java.NewList().Call<int>("clear"));
        Assert.Contains(
            "java.util.ArrayList",
            Assert.Throws<InvalidCastException>(() => Java.RoundTrip<string>(Java.NewList())).Message);
    }

    [Test]
    public static void AnyUtf16CrossesUnchanged()
    {
        string[] texts = ["", "a\0b", "caf\u00e9 \U0001F600", "\ud800 lone \udc00", new('\u4e2d', 1 << 20)];
        foreach (string text in texts)
        {
            Assert.Equal(text, Java.RoundTrip<string>(text));
            Assert.Equal(text.Length, Java.RoundTrip<JavaObject>(text).Call<int>("length"));
        }

        Assert.Null(Java.RoundTrip<string?>(null));
    }

    [Test]
    public static void PrimitiveArraysAreCopied()
    {
        static void Check<T>(params T[] values) => Assert.Equal(values, Java.RoundTrip<T[]>(values));
        Check(true, false);
        Check<byte>(0, 255);
        Check<sbyte>(-1, 1);
        Check('a', '\uffff');
        Check<short>(-1, 2);
        Check(-1, 2);
        Check(long.MinValue, 2);
        Check(0.5f, float.NaN);
        Check(0.5, double.MaxValue);
        Check<int>();

        Assert.Equal("caf\u00e9", JavaClass.For("java.lang.String").New("caf\u00e9"u8.ToArray(), "UTF-8").ToString());
    }

    [Test]
    public static void StringArraysAreCopied()
    {
        string?[] texts = ["odd", null, "", "a\0b", "\ud800 lone", new('\u4e2d', 70_000), null];
        Assert.Equal(texts, Java.RoundTrip<string?[]>(texts));
        Assert.Empty(Java.RoundTrip<string[]>(Array.Empty<string>()));
        Assert.Null(Java.RoundTrip<string[]?>(null));

        string?[] few = ["a", null, "c"];
        Assert.StartsWith("[Ljava.lang.String;@", Java.RoundTrip<JavaObject>(few).ToString());
        Assert.Equal("[a, null, c]", JavaClass.For("java.util.Arrays").Call<string>("toString", few));
        Assert.Equal("a-null-c", JavaClass.For("java.lang.String").Call<string>("join", "-", few));
        Assert.Equal(["x", "", "y"], Java.RoundTrip<JavaObject>("x,,y").Call<string[]>("split", ","));
        Assert.Equal(few, Java.RoundTrip<string?[]>(new object?[] { "a", null, "c" }));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<string[]>(new object[] { "a", 1 }));
    }

    [Test]
    public static void StringArraysCrossInCallbacks() =>
        Assert.Equal("[c, null, a]", Java.Callbacks.Call<string>("rearrange", new Reverser()));

    [Test]
    public static void ValuesWithoutAJavaCounterpartAreRefused()
    {
        foreach (object value in new object[] { 1m, 1u, (DayOfWeek)9, new(), new[] { 1m }, new int[1, 1] })
        {
            Assert.Contains(
                value.GetType().ToString(),
                Assert.Throws<ArgumentException>(() => Java.Overloaded.Call("same", value, 1)).Message);
        }

        Assert.Throws<ArgumentException>(() => Java.Overloaded.Call("same", new[] { new Version(), new Version() }));
        Assert.Throws<ArgumentOutOfRangeException>(() => Java.Overloaded.Call("same", new object[256]));
        Assert.Throws<ArgumentNullException>(() => Java.Overloaded.Call(null!));
    }

    [Test]
    public static void StaticFieldsAndClassesCanBeUsed()
    {
        Assert.Equal(42, Java.Overloaded.GetField<long>("ANSWER"));
        Assert.Equal(
            2000,
            JavaClass.For("java.util.concurrent.TimeUnit").GetField<JavaObject>("SECONDS").Call<long>("toMillis", 2));
        Assert.Equal(
            "interface java.util.Map$Entry",
            Java.RoundTrip<JavaObject>(JavaClass.For("java.util.Map$Entry")).ToString());
        Java.Throws("java.lang.NoSuchFieldException", () => Java.Overloaded.GetField<int>("QUESTION"));
        Assert.Contains(
            Configuration.Fixtures,
            Java.Throws("java.lang.ClassNotFoundException", () => JavaClass.For("no.Such")).Message);
    }

    [Test]
    public static void WrappersOfOneObjectAreEqual()
    {
        JavaObject list = Java.NewList();
        JavaObject again = Java.RoundTrip<JavaObject>(list);
        Assert.NotSame(list, again);
        Assert.Equal(list, again);
        Assert.Equal(list.GetHashCode(), again.GetHashCode());
        Assert.NotEqual(list, Java.NewList());

        again.Dispose();
        Assert.NotEqual(list, again);
        Assert.Equal(list.GetHashCode(), again.GetHashCode());
        Assert.Equal("[]", list.ToString());
        Assert.Contains("disposed", again.ToString());
    }

    // A thread that Java did not start never returns to Java, so a leaked local reference would last for ever.
    [Test(JvmArguments = "-Xmx32m")]
    public static void CallsLeaveNoLocalReferences()
    {
        string large = new('x', 1 << 20);
        JavaClass failure = JavaClass.For("java.lang.Exception");
        for (int i = 0; i < 100; i++)
        {
            Java.Overloaded.Call("same", large);
            Java.Overloaded.Call("rest", large, large, large);
            Assert.Equal(large.Length, Java.RoundTrip<string>(large).Length);
            Assert.Equal(large.Length, Java.RoundTrip<char[]>(large.ToCharArray()).Length);
            Assert.Equal([large, large], Java.RoundTrip<string[]>(new[] { large, large }));
            Assert.Throws<InvalidCastException>(() => Java.RoundTrip<int>(large));
            using JavaObject throwable = failure.New(large);
            Assert.Throws<JavaException>(() => Java.Callbacks.Call("raise", throwable)).Throwable!.Dispose();
        }
    }

    private sealed class Reverser() : JavaPeer("fixtures.calls.Callbacks$Words")
    {
        public string?[] Rearrange(string?[] words) => [.. Enumerable.Reverse(words)];
    }
}
