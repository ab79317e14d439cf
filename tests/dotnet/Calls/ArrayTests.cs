using System.Runtime.InteropServices;

namespace HeapBridge.Tests.Calls;

internal static class ArrayTests
{
    private static JavaClass Arrays => JavaClass.For("java.util.Arrays");

    [Test]
    public static void RandomRangesOfEachPrimitiveCopyBothWays()
    {
        var random = new Random(11);
        CheckRanges<byte>(random);
        CheckRanges<sbyte>(random);
        CheckRanges<char>(random);
        CheckRanges<short>(random);
        CheckRanges<int>(random);
        CheckRanges<long>(random);
        CheckRanges<float>(random);
        CheckRanges<double>(random);
        Assert.Equal("[false, true]", Arrays.Call<string>("toString", new JavaArray<bool>(2) { [1] = true }));
    }

    [Test]
    public static void RandomUtf16CrossesUnchanged()
    {
        var random = new Random(13);
        for (int i = 0; i < 300; i++)
        {
            int limit = random.GetItems([0x80, 0x100, 0x101, 0x10000], 1)[0];
            int length = random.Next(1 << random.Next(13));
            char[] units = [.. Enumerable.Range(0, length).Select(_ => (char)random.Next(limit))];
            string text = new(units);
            Assert.Equal(text, Java.RoundTrip<string>(text));
            Assert.Equal(units, new JavaString(text).Call<char[]>("toCharArray"));

            JavaString kept = JavaClass.For("java.lang.String").New(units).As<JavaString>();
            Assert.True(kept.Call<bool>("equals", text));
            char[] tail = new char[random.Next(kept.Length + 1)];
            kept.CopyTo(tail, kept.Length - tail.Length);
            Assert.Equal(units[^tail.Length..], tail);
            Assert.Throws<ArgumentOutOfRangeException>(() => kept.CopyTo(tail, kept.Length - tail.Length + 1));
        }

        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<JavaString>(1));
    }

    [Test]
    public static void JavasChangesToAnArgumentComeBack()
    {
        byte[] bytes = new byte[4];
        JavaObject stream = JavaClass.For("java.io.ByteArrayInputStream").New("abcdefg"u8.ToArray());
        Assert.Equal(2, stream.Call<int>("read", bytes, 0, 2));
        Assert.Equal(1, stream.Call<int>("read", bytes.AsMemory(2, 1)));
        Assert.Equal(1, stream.Call<int>("read", new ArraySegment<byte>(bytes, 3, 1)));
        Assert.Equal(3, stream.Call<int>("read", new ReadOnlyMemory<byte>(bytes)));
        Assert.Equal("abcd"u8, bytes);

        Java.System.Call("arraycopy", bytes, 0, bytes, 1, 3);
        Assert.Equal("aabc"u8, bytes);
        Assert.Throws<JavaException>(() => Java.Data.Call("fillAndFail", bytes));
        Assert.Equal([7, 7, 7, 7], bytes);

        int[] numbers = [1, 2];
        Java.Data.GetMethod("negate").Call(numbers);
        Assert.Equal([-1, -2], numbers);
        Assert.Equal("[]", Arrays.Call<string>("toString", default(Memory<int>)));
    }

    // The callback writes while Java holds its copy, as another thread might.
    [Test]
    public static void OnlyWhatJavaChangedComesBack()
    {
        var random = new Random(17);
        for (int round = 0; round < 40; round++)
        {
            int[] numbers = new int[random.Next(1 << random.Next(14))];
            int[] expected = Scatter(random, numbers.Length);
            Arrays.Call("setAll", numbers, (int i) =>
            {
                numbers[i] = -1;
                return expected[i];
            });
            Assert.Equal(expected.Select(number => number == 0 ? -1 : number), numbers);
        }

        double[] zeros = [0.0];
        Arrays.Call("fill", zeros, -0.0);
        Assert.True(double.IsNegative(zeros[0]));
        byte[] bytes = [1, 2, 3];
        Java.System.Call("arraycopy", bytes.AsMemory(0, 2), 0, bytes.AsMemory(1, 2), 0, 2);
        Assert.Equal([1, 1, 2], bytes);
    }

    [Test]
    public static void OnlyWhatACallbackChangedGoesBack()
    {
        var random = new Random(19);
        for (int round = 0; round < 40; round++)
        {
            var shared = new JavaArray<int>(random.Next(1 << random.Next(14)));
            int[] expected = Scatter(random, shared.Length);
            JavaClass.For("java.util.Optional").Call<JavaObject>("of", shared).Call("ifPresent", (int[] copy) =>
            {
                expected.CopyTo(copy, 0);
                Arrays.Call("fill", shared, -1);
            });
            Assert.Equal(expected.Select(number => number == 0 ? -1 : number), shared.ToArray());
        }

        var rows = new JavaArray<int[]>([[1], [2]]);
        JavaClass.For("java.util.Optional").Call<JavaObject>("of", rows).Call("ifPresent", (int[][] copy) =>
        {
            copy[0][0] = 3;
            copy[1] = [4, 5];
        });
        Assert.Equal([[3], [4, 5]], rows.ToArray());
    }

    [Test]
    public static void JavasChangesToAnArrayOfReferencesComeBack()
    {
        string?[] words = ["c", "b", "a"];
        Arrays.Call("sort", new ReadOnlyMemory<string?>(words));
        Assert.Equal("[b, a]", Arrays.Call<string>("toString", new ReadOnlyMemory<string?>(words, 1, 2)));
        Arrays.Call("sort", words);
        Assert.Equal("a b c", string.Join(' ', words));
        JavaObject list = JavaClass.For("java.util.List").Call<JavaObject>("of", "x");
        JavaClass.For("java.util.List").GetMethod("toArray", "Object[]").Call(list, words);
        Assert.Equal("x  c", string.Join(' ', words));

        JavaObject[] lists = [Java.NewList(), list];
        JavaObject untouched = lists[1];
        Arrays.Call("fill", lists, 0, 1, list);
        Assert.Equal(list, lists[0]);
        Assert.Same(untouched, lists[1]);

        int?[] boxes = [2, 1, null];
        Assert.Throws<FormatException>(
            () => Arrays.Call("setAll", boxes, (int i) => i < 2 ? i : throw new FormatException()));
        Assert.Equal([0, 1, null], boxes);

        int[] row = [1, 2];
        int[][] rows = [row];
        Arrays.Call("sort", new[] { row, row }, (JavaArray<int> first, JavaArray<int> second) => second[0] = 0);
        Assert.Equal([0, 2], row);
        Arrays.Call("fill", rows, new[] { 3 });
        Assert.Equal([[3]], rows);
        Assert.Throws<InvalidCastException>(() => Arrays.Call("fill", new Java.Runnable[1], "not a peer"));
    }

    [Test]
    public static void NestedArraysAreCopiedBothWays()
    {
        int[]?[] rows = [[1, 2], null, []];
        Assert.Equal("int[][] [[[1, 2], null, []]]", Java.Data.Call<string>("show", rows));
        Assert.Equal(rows, Java.RoundTrip<int[]?[]>(rows));
        string?[][][] words = [[["a", null]], []];
        Assert.Equal(words, Java.RoundTrip<string?[][][]>(words));
        int?[] boxes = [1, null];
        Assert.Equal("Integer[] [[1, null]]", Java.Data.Call<string>("show", boxes));
        Assert.Equal(boxes, Java.RoundTrip<int?[]>(boxes));
        Assert.Equal("Class[] [[int]]", Java.Data.Call<string>("show", new[] { JavaClass.For("int") }));
        Assert.Equal([1, 2], Java.RoundTrip<JavaArray<JavaArray<int>>>(rows)[0]);
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<long[][]>(rows));
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<int[][]>(new[] { 1 }));

        object[] loop = new object[1];
        loop[0] = loop;
        Assert.Throws<ArgumentException>(() => Java.Data.Call("show", [loop]));
    }

    [Test]
    public static void AnArrayOfObjectsTakesTheTypeThatJavaWants()
    {
        JavaObject[] builders = [JavaClass.For("java.lang.StringBuilder").New("a")];
        Assert.Equal("StringBuilder[] [[a]]", Java.Data.Call<string>("builders", builders));
        Assert.Equal("Object[] [[a]]", Java.Data.Call<string>("show", builders));
        object[][] grid = [builders, ["b"]];
        Assert.Equal("CharSequence[][] [[[a], [b]]]", Java.Data.Call<string>("grid", grid));
        Assert.Equal("long[] [[1, 2]]", Java.Data.Call<string>("longs", [new object[] { 1, 2L }]));
        for (int repeat = 0; repeat < 2; repeat++)
        {
            Assert.Equal("texts", Java.Data.Call<string>("either", builders));
            Assert.Equal("numbers", Java.Data.Call<string>("either", [new object?[] { 1, null, 2.0 }]));
            Assert.Equal("objects", Java.Data.Call<string>("either", [new object[] { 1, "a" }]));
        }

        Assert.Contains(
            "builders(array of {java.util.ArrayList}) matches no overload",
            Assert.Throws<JavaException>(() => Java.Data.Call("builders", new[] { Java.NewList() })).Message);

        JavaObject data = Java.Data.New();
        data.SetField("builders", builders);
        Assert.Equal(builders, data.GetField<JavaObject[]>("builders"));
        var holder = new Java.Runnable(() => { });
        Assert.Equal([1, "a", holder], Java.RoundTrip<object[]>(new object[] { 1, "a", holder }));
    }

    [Test]
    public static void AJavaArrayIsSharedAndChecked()
    {
        var words = new JavaArray<string?>(["b", "a"]);
        Arrays.Call("sort", words);
        Assert.Equal(["a", "b"], words);
        Assert.True(words.IsInstanceOf("java.lang.String[]"));
        Java.Throws("java.lang.ArrayStoreException", () => words.As<JavaArray<object>>()[0] = 1);

        var days = new JavaArray<DayOfWeek?>(JavaClass.For("java.time.DayOfWeek"), 2) { [0] = DayOfWeek.Friday };
        Assert.Equal([DayOfWeek.Friday, null], days.ToArray());

        Assert.Throws<ArgumentOutOfRangeException>(() => words[2]);
        Assert.Throws<ArgumentOutOfRangeException>(() => words[-1]);
        Assert.Throws<ArgumentOutOfRangeException>(() => words.CopyTo(new string?[1]));
        Assert.Throws<ArgumentOutOfRangeException>(() => new JavaArray<int>(-1));
        Assert.Throws<ArgumentException>(() => new JavaArray<object>(JavaClass.For("int"), 1));
        Assert.Throws<InvalidCastException>(words.As<JavaArray<int>>);
        Assert.Throws<InvalidCastException>(new JavaArray<int>(1).As<JavaArray<long>>);
        Java.Throws("java.lang.OutOfMemoryError", () => _ = new JavaArray<long>(int.MaxValue));
        words.Dispose();
        Assert.Throws<ObjectDisposedException>(() => words[0]);
    }

    // Neither a local reference nor a stand-in may outlast its call, whether that succeeds or not.
    [Test(JvmArguments = "-Xmx32m")]
    public static void CopiesDoNotStayInJava()
    {
        byte[] large = new byte[1 << 20];
        byte[][] rows = [large];
        JavaMethod builders = Java.Data.GetMethod("builders");
        long peers = Bridge.Statistics.Peers;
        for (int i = 0; i < 50; i++)
        {
            Assert.Equal(large.Length, Java.RoundTrip<byte[][]>(rows)[0].Length);
            Java.Overloaded.Call("same", [new object[] { large }]);
            Assert.Throws<InvalidCastException>(() => Java.RoundTrip<string[]>(rows));
            Assert.Throws<ArgumentException>(() => builders.Call(large));
            Assert.Throws<ArgumentException>(() => Java.Overloaded.Call("same", [new object[] { large, 1m }]));
        }

        Assert.InRange(Bridge.Statistics.Peers, 0, peers);
    }

    /// <summary>Runs of zeros and of other numbers, both short and long.</summary>
    private static int[] Scatter(Random random, int length)
    {
        List<int> numbers = [];
        while (numbers.Count < length)
        {
            numbers.AddRange(Enumerable.Repeat(random.Next(3), random.Next(1 << random.Next(9))));
        }

        return [.. numbers[..length]];
    }

    private static void CheckRanges<T>(Random random)
        where T : unmanaged
    {
        T[] Noise(int length)
        {
            var noise = new T[length];
            random.NextBytes(MemoryMarshal.AsBytes(noise.AsSpan()));
            return noise;
        }

        static void AssertSameBits(Span<T> expected, Span<T> actual) =>
            Assert.Equal(MemoryMarshal.AsBytes(expected), MemoryMarshal.AsBytes(actual));

        T[] model = Noise(random.Next(1, 5000));
        var array = new JavaArray<T>(model);
        for (int i = 0; i < 50; i++)
        {
            int start = random.Next(model.Length + 1);
            T[] run = Noise(random.Next(model.Length - start + 1));
            run.CopyTo(model, start);
            array.CopyFrom(run, start);

            start = random.Next(model.Length - run.Length + 1);
            array.CopyTo(run, start);
            AssertSameBits(model.AsSpan(start, run.Length), run);
            AssertSameBits(run, Java.RoundTrip<T[]>(model.AsMemory(start, run.Length)));
            Assert.Throws<ArgumentOutOfRangeException>(() => array.CopyFrom(run, model.Length - run.Length + 1));
        }

        AssertSameBits(model, Java.RoundTrip<T[]>(array));
        AssertSameBits(model, Java.RoundTrip<JavaArray<T>>(model).ToArray());
    }
}
