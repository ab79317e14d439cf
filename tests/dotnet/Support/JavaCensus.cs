using System.Globalization;

namespace HeapBridge.Tests.Support;

/// <summary>Knows, by Java's weak references, which numbered objects are still in the Java heap.</summary>
internal sealed class JavaCensus
{
    public JavaObject Java { get; } = JavaClass.For("fixtures.Census").New();

    public void Watch(int id, JavaObject watched) => Java.Call("watch", id, watched);

    public bool IsLiving(int id) => Java.Call<bool>("isLiving", id);

    public JavaObject? Recall(int id) => Java.Call<JavaObject?>("recall", id);

    public HashSet<int> Living() =>
    [
        .. Java.Call<string>("living").Split(' ', StringSplitOptions.RemoveEmptyEntries)
            .Select(id => int.Parse(id, CultureInfo.InvariantCulture)),
    ];
}
