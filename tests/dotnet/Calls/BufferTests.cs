using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Calls;

internal static class BufferTests
{
    private static JavaClass ByteBuffer => JavaClass.For("java.nio.ByteBuffer");

    [Test]
    public static void BothSidesSeeTheSameBytes()
    {
        var shared = new SharedBuffer(4);
        shared.Span[3] = 7;
        Assert.Equal(7, shared.Call<int>("getInt", 0));
        shared.Call("put", 0, (byte)9);
        Assert.Equal([9, 0, 0, 7], shared.Memory.ToArray());
        Assert.Equal(0, new SharedBuffer(0).Read(bytes => bytes.Length));

        JavaBuffer direct = ByteBuffer.Call<JavaBuffer>("allocateDirect", 4);
        direct.Call("limit", 1);
        direct.Write(bytes => bytes.Fill(1));
        direct.CopyFrom([2, 3], 2);
        JavaBuffer readOnly = direct.Call<JavaObject>("clear").Call<JavaBuffer>("asReadOnlyBuffer");
        Assert.Equal(0x01010203, readOnly.Call<int>("getInt"));
        byte[] tail = new byte[2];
        readOnly.CopyTo(tail, 2);
        Assert.Equal([2, 3], tail);

        Assert.Throws<ArgumentOutOfRangeException>(() => direct.CopyTo(tail, 3));
        Assert.Throws<InvalidOperationException>(() => readOnly.CopyFrom(tail));
        Assert.Throws<InvalidOperationException>(() => readOnly.Write(_ => { }));
        Assert.Throws<InvalidCastException>(() => ByteBuffer.Call<JavaBuffer>("allocate", 4));
        Assert.Throws<InvalidCastException>(direct.As<SharedBuffer>);
    }

    [Test(Policies = Policies.Both)]
    public static void SharedMemoryLivesAsLongAsAJavaViewDoes()
    {
        WeakReference bytes = ShareAndDispose();
        Bridge.Collect();
        Assert.True(bytes.IsAlive);
        Assert.Equal(7, ReadKept());

        Java.Data.SetField("kept", null);
        Bridge.Collect();
        Assert.False(bytes.IsAlive);
    }

    [Test(Environment = "DOTNET_GCHeapHardLimit=8000000")]
    public static void DroppedSharedBuffersDoNotFillTheHeap()
    {
        for (int i = 0; i < 300; i++)
        {
            Assert.Equal(1 << 21, new SharedBuffer(1 << 21).Call<int>("capacity"));
        }
    }

    [Test]
    public static void LentMemoryOutlastsDispose()
    {
        JavaBuffer buffer = ByteBuffer.Call<JavaBuffer>("allocateDirect", 1 << 20);
        JavaObject weak = JavaClass.For("java.lang.ref.WeakReference").New(buffer);
        buffer.Write(bytes =>
        {
            buffer.Dispose();
            Bridge.Collect();
            Assert.False(weak.Call<bool>("refersTo", null));
            bytes.Fill(1);
        });
        Assert.Throws<ObjectDisposedException>(() => buffer.Read(bytes => bytes[0]));
        Wait.Until(() => weak.Call<bool>("refersTo", null), "the buffer is collected", Bridge.Collect);
    }

    [Test(Jdks = Jdks.V25)]
    public static void TheMemoryOfAClosedArenaIsRefused()
    {
        JavaObject arena = JavaClass.For("java.lang.foreign.Arena").Call<JavaObject>("ofShared");
        JavaBuffer buffer = arena.Call<JavaObject>("allocate", 8L).Call<JavaBuffer>("asByteBuffer");
        Assert.Equal(0, buffer.Read(bytes => bytes[0]));
        arena.Call("close");
        Java.Throws("java.lang.IllegalStateException", () => buffer.Read(bytes => bytes[0]));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference ShareAndDispose()
    {
        using var shared = new SharedBuffer(1 << 10);
        shared.Span[100] = 7;
        Java.Data.Call("keepTail", shared, 100);
        Assert.True(MemoryMarshal.TryGetArray<byte>(shared.Memory, out ArraySegment<byte> bytes));
        return new WeakReference(bytes.Array);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static byte ReadKept() => Java.Data.GetField<JavaBuffer>("kept").Read(bytes => bytes[0]);
}
