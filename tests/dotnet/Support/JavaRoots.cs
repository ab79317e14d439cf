namespace HeapBridge.Tests.Support;

/// <summary>Static Java fields, by number.</summary>
internal static class JavaRoots
{
    private static readonly JavaClass Roots = JavaClass.For("fixtures.Roots");

    public static void Set(int index, JavaObject? value) => Roots.Call("set", index, value);

    public static T Get<T>(int index) => Roots.Call<T>("get", index);

    /// <summary>Has Java call the root, which must be an IntSupplier.</summary>
    public static int Ask(int index) => Roots.Call<int>("ask", index);

    public static void Clear() => Roots.Call("clear");
}
