using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Calls;

/// <summary>Without -Xcheck:jni, calls take shortcuts that it would refuse. So these run both ways.</summary>
internal static class LookedUpTests
{
    [Test]
    [Test(CheckJni = false, JvmArguments = "-Dunchecked")]
    public static void MethodsAreFoundByTheirParameters()
    {
        JavaClass math = JavaClass.For("java.lang.Math");
        JavaMethod<long> max = math.GetMethod<long>("max", "long", "long");
        Assert.Equal("java.lang.Math.max(long, long)", max.ToString());
        Assert.Equal(97, max.Call(1, 'a'));
        Assert.Equal(3, max.Call([Java.RoundTrip<JavaObject>(3), (object)2]));

        JavaClass builders = JavaClass.For("java.lang.StringBuilder");
        JavaObject builder = builders.GetConstructor("String").Call("a");
        builders.GetMethod("append", "java.lang.Object").Call(builder, 1);
        builders.GetMethod("append", "char[]").Call(builder, new[] { 'b' });
        builders.GetMethod("append", "CharSequence").Call(builder, null);
        Assert.Equal("a1bnull", builders.GetMethod<string>("toString").Call(builder));
        Assert.Equal(4, JavaClass.For("java.lang.CharSequence").GetMethod<int>("length").Call("text"));

        JavaMethod<string> format =
            JavaClass.For("java.lang.String").GetMethod<string>("format", "String", "Object...");
        Assert.Equal("none", format.Call("none"));
        Assert.Equal("1 x", format.Call("%d %s", 1, "x"));
        Assert.Equal("a b", format.Call("%s %s", new[] { "a", "b" }));
        JavaMethod<JavaClass> forName = JavaClass.For("java.lang.Class").GetMethod<JavaClass>("forName", "String");
        Assert.Equal(Java.Data, forName.Call("fixtures.calls.Data"));

        Assert.Contains("\n  max(int, int)", Assert.Throws<JavaException>(() => math.GetMethod("max")).Message);
        Assert.Contains("\n  max(int, int)", Assert.Throws<JavaException>(() => math.GetMethod("max", "int")).Message);
        Assert.Contains("static max(int, int)", Assert.Throws<JavaException>(() => math.GetMethod("Max")).Message);
    }

    [Test]
    [Test(CheckJni = false, JvmArguments = "-Dunchecked")]
    public static void WrongArgumentsNeverReachJava()
    {
        JavaMethod parse = JavaClass.For("java.lang.Integer").GetMethod("parseInt", "String");
        foreach (object standIn in new object[] { () => 1, DayOfWeek.Friday, new[] { "1" }, new JavaObject[1] })
        {
            Assert.Contains("parseInt", Assert.Throws<ArgumentException>(() => parse.Call<object>(standIn)).Message);
        }

        JavaClass lists = JavaClass.For("java.util.ArrayList");
        JavaMethod<bool> addAll = lists.GetMethod<bool>("addAll", "Collection");
        JavaMethod ensure = lists.GetMethod("ensureCapacity");
        JavaObject list = Java.RoundTrip<JavaObject>(Java.NewList());
        JavaObject map = Java.RoundTrip<JavaObject>(JavaClass.For("java.util.HashMap").New());
        Action[] mistakes =
        [
            () => addAll.Call(), () => addAll.Call(list), () => addAll.Call(list, list, list),
            () => addAll.Call(map, list), () => addAll.Call(Java.Data, list),
            () => addAll.Call(list, map), () => addAll.Call(null, list), () => addAll.Call(1, list),
            () => addAll.Call(list, 1), () => addAll.Call(list, "a"), () => addAll.Call(list, new byte[1]),
            () => ensure.Call(list, 1L), () => ensure.Call(list, null), () => ensure.Call(list, map),
        ];

        // Often enough for both wrappers to learn their classes, and for the method to remember a good one.
        for (int i = 0; i < 20; i++)
        {
            Assert.False(addAll.Call(list, list));
            Assert.All(mistakes, call => Assert.Contains("ArrayList.", Assert.Throws<ArgumentException>(call).Message));
        }

        Java.Throws("java.lang.NullPointerException", () => addAll.Call(list, null));
        list.Dispose();
        Assert.Throws<ObjectDisposedException>(() => ensure.Call(list, 1));
    }

    [Test(CheckJni = false)]
    public static void AnExceptionIsNoticedWhateverTheResultsType()
    {
        JavaObject empty = JavaClass.For("java.io.DataInputStream").New(
            JavaClass.For("java.io.InputStream").Call<JavaObject>("nullInputStream"));
        foreach (string type in "Boolean Byte Char Short Int Long Float Double UTF".Split(' '))
        {
            Java.Throws("java.io.EOFException", () => empty.Call<object>("read" + type));
        }

        foreach (string type in "Byte Short Long Float Double".Split(' '))
        {
            Java.Throws(
                "java.lang.NumberFormatException", () => JavaClass.For("java.lang." + type).Call("parse" + type, "x"));
        }

        Java.Throws("java.io.EOFException", () => empty.Call("readFully", new byte[1]));
        Java.Throws("java.lang.IllegalArgumentException", () => JavaClass.For("java.util.ArrayList").New(-1));
    }

    [Test]
    [Test(CheckJni = false, JvmArguments = "-Dunchecked", Environment = "DOTNET_TieredCompilation=0")]
    public static void ACallAllocatesNothing()
    {
        JavaMethod<double> sum = Java.Data.GetMethod<double>("sum");
        JavaMethod<int> indexOf = JavaClass.For("java.lang.StringBuilder").GetMethod<int>("indexOf", "String", "int");
        JavaMethod negate = Java.Data.GetMethod("negate");
        JavaObject builder = JavaClass.For("java.lang.StringBuilder").New("abcb");
        var numbers = new JavaArray<int>(1);
        double CallEach()
        {
            negate.Call(numbers);
            return sum.Call(true, (sbyte)-2, '\uff00', (short)-4, 5, 6L, 0.5f, 0.25) + indexOf.Call(builder, "b", 2);
        }

        double expected = CallEach();
        double total = 0;
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; i++)
        {
            total += CallEach();
        }

        Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, 0, 999);
        Assert.Equal(0xff00 + 9.75, expected);
        Assert.Equal(1000 * expected, total);
    }

    // Arguments are converted after the receiver has been checked, and an enum's initializer can run meanwhile.
    [Test(Collectors = Collectors.Serial)]
    [Test(Collectors = Collectors.Serial, CheckJni = false, JvmArguments = "-Dunchecked")]
    public static void ACallFinishesOrThrowsIfItsReceiverIsDisposedMeanwhile()
    {
        JavaClass type = JavaClass.For("fixtures.calls.Interrupted");
        JavaMethod<int> take = type.GetMethod<int>("take");
        JavaObject receiver = type.New();
        type.SetField("interruption", new Java.Runnable(() =>
        {
            receiver.Dispose();
            JavaHeap.Collect();
        }));

        if (Configuration.Current.CheckJni)
        {
            Assert.Equal(7, take.Call(receiver, DayOfWeek.Monday));
        }
        else
        {
            Assert.Throws<ObjectDisposedException>(() => take.Call(receiver, DayOfWeek.Monday));
        }

        Assert.Throws<ObjectDisposedException>(() => take.Call(receiver, DayOfWeek.Monday));
    }
}
