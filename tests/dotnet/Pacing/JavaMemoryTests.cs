using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Pacing;

/// <summary>Programs that drop large Java objects, never dispose, and give .NET no reason to collect.</summary>
internal static class JavaMemoryTests
{
    private const string Limit = "-Xmx96m";
    private const int HeapBytes = 96 << 20;

    /// <summary>How many heaps' worth each size of object adds up to.</summary>
    private const int Heaps = 4;

    [Test(Collectors = Collectors.All, JvmArguments = Limit)]
    public static void DroppedWrappersDoNotExhaustJava() => Churn(bytes => Buttons.New(0, bytes));

    [Test(Collectors = Collectors.All, JvmArguments = Limit)]
    public static void DroppedTenuredWrappersDoNotExhaustJava() => Churn(bytes => Buttons.New(0, bytes), tenure: true);

    // -Xcheck:jni keeps alive each weak reference that it checks, which starves a concurrent collector's verdicts.
    [Test(Collectors = Collectors.All, JvmArguments = Limit, CheckJni = false)]
    [Test(Jdks = Jdks.V25, Policies = Policies.Exact, JvmArguments = Limit)]
    public static void DroppedCyclesDoNotExhaustJava()
    {
        var census = new Census();
        Churn(bytes => Listener.InCycle(census, bytes));
    }

    [Test(JvmArguments = Limit)]
    public static void DroppedTenuredCyclesDoNotExhaustJava()
    {
        var census = new Census();
        Churn(bytes => Listener.InCycle(census, bytes), tenure: true);
    }

    [Test(Collectors = Collectors.All, JvmArguments = Limit)]
    public static void WrappersBehindFinalizersDoNotExhaustJava() =>
        Churn(bytes => new Image(Buttons.New(0, bytes), bytes));

    [Test(JvmArguments = Limit)]
    public static void AHugeDroppedObjectMakesWayForOneFromAnotherMethod()
    {
        const int Bytes = HeapBytes * 11 / 20;
        JavaClass buffers = JavaClass.For("java.nio.ByteBuffer"), characters = JavaClass.For("java.nio.CharBuffer");
        Frame.Repeat(1, _ => Assert.Equal(Bytes, buffers.Call<JavaObject>("allocate", Bytes).Call<int>("capacity")));
        Assert.Equal(Bytes / 2, characters.Call<JavaObject>("allocate", Bytes / 2).Call<int>("capacity"));
    }

    [Test(JvmArguments = Limit)]
    public static void JavaRecoversOnceTheProgramDropsWhatFilledIt()
    {
        Frame.Repeat(1, _ =>
        {
            List<JavaObject> held = [];
            Assert.Throws<JavaException>(() => Frame.Repeat(int.MaxValue, id => held.Add(Buttons.New(id, 4 << 20))));
        });
        Assert.Equal(8 << 20, Buttons.New(0, 8 << 20).Call<int>("bytes"));
    }

    [Test(JvmArguments = Limit)]
    public static void PacingLeavesANoGCRegionAlone()
    {
        Assert.True(GC.TryStartNoGCRegion(16 << 20));
        Frame.Repeat(40, id => Buttons.New(id, 1 << 20));
        Assert.True(Bridge.Statistics.RequestedHostCollections > 0, "The test needed no pacing.");
        GC.EndNoGCRegion();
    }

    private static void Churn(Func<int, object> make, bool tenure = false)
    {
        var census = new Census();
        Listener.HandToJava(census, 10);
        foreach (int bytes in (int[])[16 << 10, 10 << 20, HeapBytes / 3])
        {
            int batch = tenure ? Math.Max(1, HeapBytes / 8 / bytes) : 1;
            try
            {
                Frame.Repeat(Heaps * HeapBytes / (batch * bytes), _ =>
                {
                    object[] objects = [.. Enumerable.Repeat(bytes, batch).Select(make)];
                    if (tenure)
                    {
                        DotNetHeap.Tenure();
                    }

                    GC.KeepAlive(objects);
                });
            }
            catch (JavaException failure)
            {
                throw new InvalidOperationException($"Java failed with objects of {bytes} bytes.", failure);
            }
        }

        Assert.True(Bridge.Statistics.RequestedHostCollections > 0, "The test needed no pacing.");
        Listener.AssertHeldByJava(10);
    }

    private sealed class Image(JavaObject pixels, int bytes)
    {
        ~Image() => Assert.Equal(bytes, pixels.Call<int>("bytes"));
    }
}
