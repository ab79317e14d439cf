using System;
using System.Runtime.CompilerServices;
using System.Threading;

static class Check
{
    // Ends the process, since an exception would be lost on a Java thread.
    public static void That(bool condition, string what)
    {
        if (condition) return;
        Console.WriteLine($"FAILED: {what}");
        Program.Exit(1);
    }

    public static void Equal<T>(T expected, T actual, string what) =>
        That(Equals(expected, actual), $"{what}: expected {expected}, got {actual}");
}

// SGen scans stacks conservatively, so code that touches test objects gets a stack that is then thrown away.
static class OwnThread
{
    public static Thread Start(Action action)
    {
        var thread = new Thread(() =>
        {
            WipeStack(); // It may be one that an earlier thread used.
            action();
            WipeStack();
        });
        thread.Start();
        return thread;
    }

    public static void Run(Action action) => Start(action).Join();

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    static unsafe void WipeStack()
    {
        const int Words = 8192;
        long* words = stackalloc long[Words];
        for (int word = 0; word < Words; word++) words[word] = 0;
    }
}
