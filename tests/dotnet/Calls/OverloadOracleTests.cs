using System.Runtime.CompilerServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Calls;

/// <summary>Random overloads and random calls, with javac as the judge.</summary>
internal static class OverloadOracleTests
{
    private static readonly string[] Types =
    [
        "boolean", "byte", "char", "short", "int", "long", "float", "double", "int", "long", "Object", "Object",
        "Integer", "Long", "Character", "Number", "String", "CharSequence", "java.io.Serializable", "int[]", "Object[]",
        "String[]",
    ];

    private static JavaClass Oracle => JavaClass.For("fixtures.calls.OverloadOracle");

    // Each C# value with the Java expression that it stands for.
    private static (object? Value, string Java)[] Arguments =>
    [
        (true, "true"), ((sbyte)1, "(byte) 1"), ('c', "'c'"), ((short)1, "(short) 1"), (1, "1"), (1, "1"), (1L, "1L"),
        (1f, "1f"), (1.0, "1.0"), ("s", "\"s\""), (null, "null"), (new[] { 1 }, "new int[0]"),
        (new[] { "s" }, "new String[0]"), (new[] { new[] { 1 } }, "new int[0][]"),
        (Java.RoundTrip<JavaObject>(1), "(Integer) 1"), (Java.RoundTrip<JavaObject>('c'), "(Character) 'c'"),
        (JavaClass.For("java.lang.StringBuilder").New(), "new StringBuilder()"),
        (JavaClass.For("java.lang.Object").Cast("s"), "(Object) \"s\""),
        (JavaClass.For("java.lang.Long").Cast(1L), "(Long) 1L"),
        (JavaClass.For("java.lang.CharSequence").Cast(null), "(CharSequence) null"),
    ];

    [Test]
    public static void EachCallChoosesAsJavacDoes() => InFolder(folder =>
    {
        const int Families = 200;
        var random = new Random(7);
        string methods = string.Concat(Enumerable.Range(0, Families).Select(family => Overloads($"m{family}", random)));
        JavaClass subject = Oracle.Call<JavaClass>("compile", $"public class Subject {{ {methods} }}", folder);

        (object? Value, string Java)[] arguments = Arguments;
        int[] counts = [0, 1, 1, 1, 2, 2, 3];
        var calls = Enumerable.Range(0, 15 * Families)
            .Select(i => (Name: $"m{i % Families}", Arguments: random.GetItems(arguments, counts[i % counts.Length])))
            .ToArray();
        string[] written =
        [
            .. from call in calls
               select $"Subject.{call.Name}({string.Join(", ", call.Arguments.Select(each => each.Java))})",
        ];
        string?[] expected = Oracle.Call<string?[]>("choose", written, folder);

        Assert.InRange(expected.Count(choice => choice is null), calls.Length / 5, calls.Length * 4 / 5);
        for (int i = 0; i < calls.Length; i++)
        {
            string? chosen = Choice(subject, calls[i].Name, [.. calls[i].Arguments.Select(each => each.Value)]);
            Assert.True(expected[i] == chosen, $"{written[i]}: javac chose ({expected[i]}), but we chose ({chosen}).");
        }
    });

    [Test]
    public static void AClassFromAnotherLoaderCanBeUsedAndThenUnloaded() => InFolder(folder =>
    {
        JavaObject loader = UsePlugin(folder);
        Wait.Until(() => loader.Call<bool>("refersTo", null), "the loader is collected", Bridge.Collect);
    });

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static JavaObject UsePlugin(string folder)
    {
        const string Source = "public class Subject { public static int total; public int add(Subject[] all) "
            + "{ return total += all.length; } public static int twice(int n) { return 2 * n; } }";
        JavaClass subject = Oracle.Call<JavaClass>("compile", Source, folder);
        JavaObject instance = subject.GetConstructor().Call();
        Assert.Equal(subject, instance.Call<JavaClass>("getClass"));
        Assert.Equal(1, instance.Call<int>("add", new[] { subject.New() }));
        Assert.Equal(2, subject.GetMethod<int>("add").Call(instance, new object[] { subject.Cast(instance) }));
        Assert.Equal(4, subject.GetMethod<int>("twice").Call(subject.GetField<int>("total")));
        JavaObject loader = JavaClass.For("java.lang.Class").GetMethod<JavaObject>("getClassLoader").Call(subject);
        return JavaClass.For("java.lang.ref.WeakReference").New(loader);
    }

    private static string Overloads(string name, Random random) => string.Concat(
        Enumerable.Range(0, 8)
            .Select(_ => random.GetItems(Types, random.Next(1, 3)))
            .Select(types => random.Next(3) == 0 ? [.. types[..^1], types[^1] + "..."] : types)
            .Select(types => (Types: types, Erased: string.Join(", ", types).Replace("...", "[]")))
            .DistinctBy(method => method.Erased)
            .Select(method =>
                $"public static String {name}({string.Join(", ", method.Types.Select((type, i) => $"{type} p{i}"))}) "
                + $"{{ return \"{method.Erased}\"; }}\n"));

    private static string? Choice(JavaClass subject, string name, object?[] arguments)
    {
        try
        {
            return subject.Call<string>(name, arguments);
        }
        catch (JavaException refusal) when (refusal.JavaClassName == "java.lang.NoSuchMethodException")
        {
            return null;
        }
    }

    private static void InFolder(Action<string> test)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        try
        {
            test(folder.FullName);
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
