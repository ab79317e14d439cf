namespace HeapBridge.Tests.Support;

/// <summary>Makes and uses instances of fixtures.Button.</summary>
internal static class Buttons
{
    private static readonly JavaClass Class = JavaClass.For("fixtures.Button");

    public static JavaObject New(int id, int bytes = 0) => Class.New(id, bytes);

    public static int Id(JavaObject button) => button.Call<int>("getAsInt");
}
