namespace HeapBridge.Tests.Calls;

/// <summary>Fields, enums, nested classes, casts and default methods.</summary>
internal static class MemberTests
{
    private enum Shade
    {
        LightGrey,
        Black,
        Mauve,
    }

    private enum Unit
    {
        Seconds,
    }

    [Test]
    public static void FieldsAreReadAndWritten()
    {
        JavaObject data = Java.Data.New();
        (string Name, object Value)[] fields =
        [
            ("aBoolean", true), ("aByte", (sbyte)-1), ("aChar", '\uffff'), ("aShort", (short)-2), ("anInt", -3),
            ("aLong", long.MinValue), ("aFloat", -4.5f), ("aDouble", -5.5), ("aBox", 6), ("text", "a\0b"),
        ];
        foreach ((string name, object value) in fields)
        {
            data.SetField(name, value);
            Assert.Equal(value, data.GetField<object>(name));
        }

        Assert.Equal("true -1 65535 -2 -3 -9223372036854775808 -4.5 -5.5", data.ToString());
        data.SetField("aDouble", Java.RoundTrip<JavaObject>(7));
        Assert.Equal(7, data.GetField<double>("aDouble"));
        data.SetField("aBox", null);
        Assert.Null(data.GetField<int?>("aBox"));
        Assert.Equal(3, data.GetField<long>("inherited"));
        Assert.Equal("child", data.GetField<string>("shadowed"));

        Java.Data.SetField("counter", 8);
        Assert.Equal(8, data.GetField<long>("counter"));
        var holder = new Java.Runnable(() => { });
        data.SetField("anything", holder);
        Assert.Same(holder, Java.Data.GetField<object>("anything"));
    }

    [Test]
    public static void AWrongFieldIsRefused()
    {
        const string NoSuchField = "java.lang.NoSuchFieldException";
        JavaObject data = Java.Data.New();
        Assert.Equal(
            "fixtures.calls.Data has no public field AnInt. Candidates:\n  int anInt",
            Java.Throws(NoSuchField, () => data.GetField<int>("AnInt")).JavaMessage);
        Assert.Contains("\n  counter\n", Java.Throws(NoSuchField, () => data.GetField<int>("guarded")).JavaMessage);
        Java.Throws(NoSuchField, () => Java.Data.GetField<int>("anInt"));
        Java.Throws("java.lang.IllegalAccessException", () => data.SetField("fixed", 2));
        (string, object?)[] misfits = [("anInt", 1L), ("anInt", null), ("text", 1)];
        foreach ((string name, object? value) in misfits)
        {
            Java.Throws("java.lang.IllegalArgumentException", () => data.SetField(name, value));
        }

        Assert.Throws<InvalidCastException>(() => data.GetField<int>("aLong"));
    }

    [Test]
    public static void EnumsMatchByName()
    {
        Assert.Equal("shade LIGHT_GREY", Java.Data.Call<string>("measure", Shade.LightGrey));
        Assert.Equal("unit SECONDS", Java.Data.Call<string>("measure", Unit.Seconds));
        Assert.Equal("Shade[] [[BLACK, LIGHT_GREY]]", Java.Data.Call<string>("shades", Shade.Black, Shade.LightGrey));
        Assert.Equal("Shade[] [[BLACK]]", Java.Data.Call<string>("shades", new[] { Shade.Black }));
        Assert.Contains("Mauve", Assert.Throws<JavaException>(() => Java.Data.Call("measure", Shade.Mauve)).Message);

        JavaObject data = Java.Data.New();
        Assert.Null(data.GetField<Shade?>("shade"));
        data.SetField("shade", Shade.Black);
        Assert.Equal(Shade.Black, data.GetField<Shade>("shade"));
        JavaClass shades = Java.Data.GetNestedClass("Shade");
        Assert.Equal(shades.GetField<JavaObject>("BLACK"), data.GetField<JavaObject>("shade"));
        Assert.Equal(3, shades.Call<JavaObject[]>("values").Length);
        Assert.Contains(
            "CRIMSON", Assert.Throws<InvalidCastException>(() => shades.GetField<Shade>("CRIMSON")).Message);
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<Shade>("Black"));
    }

    [Test]
    public static void ClassesGoByTheirSourceNames()
    {
        JavaClass deeper = JavaClass.For("fixtures.calls.Data.Nested.Deeper");
        Assert.Equal("fixtures.calls.Data$Nested$Deeper", deeper.Name);
        Assert.True(deeper == Java.Data.GetNestedClass("Nested").GetNestedClass("Deeper"));
        Assert.Equal(JavaClass.For("java.util.Map$Entry"), JavaClass.For("java.util.HashMap").GetNestedClass("Entry"));
        Assert.Equal("[[I", JavaClass.For("int[][]").Name);
        Assert.Equal(5, Java.Data.GetNestedClass("Inner").New(Java.Data.New(5)).Call<int>("outersInt"));
        Assert.Contains("\n  Inner", Assert.Throws<JavaException>(() => Java.Data.GetNestedClass("inner")).Message);
        Assert.Throws<InvalidCastException>(() => Java.RoundTrip<JavaClass>("java.lang.String"));
    }

    [Test]
    public static void CastsAndInstanceTestsFollowJava()
    {
        JavaObject list = Java.NewList();
        JavaClass objects = JavaClass.For("java.lang.Object");
        Assert.True(list.IsInstanceOf("java.util.List"));
        Assert.False(list.IsInstanceOf("java.util.Map"));
        Assert.False(list.IsInstanceOf("int"));
        Assert.Equal("Object", Java.Overloaded.Call<string>("text", objects.Cast("a")));
        Assert.Equal("String", Java.Overloaded.Call<string>("ambiguous", JavaClass.For("java.lang.String").Cast(null)));
        list.Call("add", 5);
        Assert.True(list.Call<bool>("remove", objects.Cast(5)));
        Assert.Equal(
            "java.util.ArrayList cannot be cast to java.util.Map.",
            Assert.Throws<InvalidCastException>(() => JavaClass.For("java.util.Map").Cast(list)).Message);
        JavaCast noNumber = JavaClass.For("java.lang.Integer").Cast(null);
        Java.Throws("java.lang.NullPointerException", () => Java.Overloaded.Call("widened", noNumber));

        Assert.Equal("text", Java.RoundTrip<JavaObject>("text").As<string>());
        Assert.Equal(5L, Java.RoundTrip<JavaObject>(5).As<long>());
        Assert.Throws<InvalidCastException>(list.As<string>);
        Assert.Equal("[]", list.ToString());
    }

    [Test]
    public static void InterfacesLendTheirMembers()
    {
        JavaObject data = Java.Data.New();
        JavaClass greeter = JavaClass.For("fixtures.calls.Greeter");
        Assert.Equal("hello you", data.Call<string>("greet", "you"));
        Assert.Equal("hello you", greeter.GetMethod<string>("greet").Call(data, "you"));
        Assert.Equal(data.ToString(), greeter.GetMethod<string>("toString").Call(data));
        Assert.Equal("hello", Java.Data.GetField<string>("GREETING"));
        Assert.Equal("HELLO", greeter.Call<string>("shout"));
        Assert.Equal("String [a]", data.Call<string>("show", "a"));
    }
}
