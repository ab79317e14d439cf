namespace HeapBridge.Tests.Calls;

/// <summary>Shorthand that the tests of calls share.</summary>
internal static class Java
{
    public static JavaClass Overloaded => JavaClass.For("fixtures.calls.Overloaded");

    public static JavaClass Data => JavaClass.For("fixtures.calls.Data");

    public static JavaClass Callbacks => JavaClass.For("fixtures.calls.Callbacks");

    public static JavaClass Faults => JavaClass.For("fixtures.calls.Faults");

    public static JavaClass System => JavaClass.For("java.lang.System");

    public static JavaObject CurrentThread => JavaClass.For("java.lang.Thread").Call<JavaObject>("currentThread");

    public static JavaObject NewList() => JavaClass.For("java.util.ArrayList").New();

    public static T RoundTrip<T>(object? value) => Overloaded.Call<T>("same", value);

    public static JavaException Throws(string className, Action action)
    {
        JavaException exception = Assert.Throws<JavaException>(action);
        Assert.Equal(className, exception.JavaClassName);
        return exception;
    }

    /// <summary>Runs <paramref name="action"/> on several new threads at once.</summary>
    public static void OnThreads(int count, Action action) =>
        Task.WaitAll(
            Enumerable.Range(0, count).Select(_ => Task.Factory.StartNew(action, TaskCreationOptions.LongRunning)));

    public sealed class Runnable(Action action) : JavaPeer("java.lang.Runnable")
    {
        public void Run() => action();
    }

    public sealed class Callable(Func<object?> function) : JavaPeer("java.util.concurrent.Callable")
    {
        public object? Call() => function();
    }
}
