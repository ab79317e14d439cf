using System.Runtime.CompilerServices;

namespace HeapBridge.Tests.Calls;

internal static class ExceptionTests
{
    [Test]
    public static void AJavaExceptionKeepsItsDetails()
    {
        JavaException exception = Java.Throws(
            "java.lang.IllegalArgumentException", () => JavaClass.For("java.net.URI").Call("create", "a b"));
        Assert.Equal("Illegal character in path at index 1: a b", exception.JavaMessage);
        Assert.Equal($"java.lang.IllegalArgumentException: {exception.JavaMessage}", exception.Message);
        Assert.Contains("java.net.URI.create(", exception.JavaStackTrace);
        Assert.Contains("java.net.URI.create(", exception.ToString());
        Assert.Contains(nameof(AJavaExceptionKeepsItsDetails), exception.StackTrace);

        JavaException cause = Assert.IsType<JavaException>(exception.InnerException);
        Assert.Equal(1, cause.Throwable!.Call<int>("getIndex"));
    }

    [Test]
    public static void CausesMayFormACycle()
    {
        JavaClass exception = JavaClass.For("java.lang.Exception");
        JavaObject first = exception.New();
        first.Call("initCause", exception.New("second", first));
        JavaException thrown = Java.Throws("java.lang.Exception", () => Java.Callbacks.Call("raise", first));
        Assert.Null(thrown.JavaMessage);
        Assert.Equal("java.lang.Exception: second", thrown.InnerException!.Message);
    }

    [Test]
    public static void ADotNetExceptionComesBackAsItself()
    {
        var original = new FormatException("bad");
        var failing = new Java.Runnable(() => throw original);
        Assert.Same(original, Assert.Throws<FormatException>(() => failing.Call("run")));
        Assert.Equal(
            "heapbridge.DotNetException: System.FormatException: bad",
            Java.Callbacks.Call<JavaObject>("thrownBy", failing).ToString());

        JavaException wrapped = Java.Throws(
            "java.util.concurrent.ExecutionException", () => Java.Callbacks.Call(
                "onNewThread", new Java.Callable(() => throw original)));
        Assert.Same(original, wrapped.InnerException);
    }

    [Test]
    public static void AJavaExceptionComesBackAsItself()
    {
        JavaObject original = JavaClass.For("java.io.IOException").New("checked");
        var failing = new Java.Runnable(() => Java.Callbacks.Call("raise", original));
        Assert.Equal(original, Java.Callbacks.Call<JavaObject>("thrownBy", failing));
    }

    [Test]
    public static void JavaSeesADotNetExceptionsStackAndCauses()
    {
        JavaObject root = JavaClass.For("java.io.IOException").New("root");
        JavaObject thrown = Java.Callbacks.Call<JavaObject>(
            "thrownBy", () => Fail(new TimeoutException("middle", JavaException.From(root))));

        JavaObject[] frames = thrown.Call<JavaObject[]>("getStackTrace");
        Assert.Matches(@"ExceptionTests\.Fail\(ExceptionTests\.cs:\d+\)$", frames[0].ToString());
        Assert.Contains(frames, frame => frame.Call<string>("getMethodName") == "thrownBy");

        JavaObject cause = thrown.Call<JavaObject>("getCause");
        Assert.Equal("System.TimeoutException: middle", cause.Call<string>("getMessage"));
        Assert.Equal(root, cause.Call<JavaObject>("getCause"));
    }

    [Test]
    public static void ExceptionsCrossAsArgumentsAndResults()
    {
        JavaObject checkedOne = JavaClass.For("java.io.FileNotFoundException").New("gone");
        JavaException caught = Java.Callbacks.Call<JavaException>(
            "thrownBy", new Action(() => throw JavaException.From(checkedOne)));
        Assert.Equal(checkedOne, caught.Throwable);
        Assert.True(caught.Is("java.io.IOException"));
        Assert.False(caught.Is("java.lang.RuntimeException"));
        Assert.Throws<InvalidCastException>(() => JavaException.From(Java.NewList()));

        var original = new FormatException();
        JavaObject future = JavaClass.For("java.util.concurrent.CompletableFuture").New();
        JavaObject handled = future.Call<JavaObject>("exceptionally", (Exception error) => error == original);
        future.Call("completeExceptionally", original);
        Assert.True(handled.Call<bool>("get"));
    }

    [Test]
    public static void ADotNetExceptionLivesAsLongAsJavaKeepsIt()
    {
        JavaObject kept = Java.NewList();
        WeakReference exception = ThrowInto(kept);
        Bridge.Collect();
        Assert.True(exception.IsAlive);

        kept.Call("clear");
        Bridge.Collect();
        Assert.False(exception.IsAlive);
    }

    [Test]
    public static void RecursionThroughBothRuntimesOverflowsInJava()
    {
        Java.Runnable? recursive = null;
        recursive = new Java.Runnable(() => recursive!.Call("run"));
        var thread = new Thread(
            () => Java.Throws("java.lang.StackOverflowError", recursive.Run), maxStackSize: 512 * 1024);
        thread.Start();
        thread.Join();
        Assert.Equal(1, Java.RoundTrip<int>(1));
    }

    [Test(JvmArguments = "-Xmx16m", Collectors = Collectors.G1 | Collectors.Serial, AllowsFailedRounds = true)]
    public static void AFullJavaHeapIsReported()
    {
        Java.Faults.Call("emptyHeap");
        Java.Throws("java.lang.OutOfMemoryError", () => Java.Faults.Call("fillHeap"));
        Java.Faults.Call("emptyHeap");
        Assert.Equal("fine", Java.RoundTrip<string>("fine"));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Fail(Exception cause) => throw new FormatException("top", cause);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference ThrowInto(JavaObject list)
    {
        var exception = new FormatException();
        using var failing = new Java.Runnable(() => throw exception);
        using JavaObject thrown = Java.Callbacks.Call<JavaObject>("thrownBy", failing);
        list.Call("add", thrown);
        return new WeakReference(exception);
    }
}
