namespace HeapBridge.Tests.Support;

/// <summary>Makes Java collect without the bridge's help.</summary>
internal static class JavaHeap
{
    private static readonly JavaClass Heap = JavaClass.For("fixtures.Heap");
    private static readonly JavaClass JavaSystem = JavaClass.For("java.lang.System");

    public static long Collections => Heap.Call<long>("collections");

    public static long UsedBytes => Heap.Call<long>("usedBytes");

    public static void Collect() => JavaSystem.Call("gc");

    public static void CollectNaturally() => Heap.Call("allocateUntilCollection");

    public static void MakeGarbage(int kilobytes) => Heap.Call("makeGarbage", kilobytes);

    public static void AddSmallObjects(int count) => Heap.Call("addSmallObjects", count);

    public static void Fill() => Heap.Call("fill");

    public static void DropBallast() => Heap.Call("dropBallast");
}
