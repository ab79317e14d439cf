using System.Runtime.CompilerServices;

namespace HeapBridge.Tests.Support;

/// <summary>
/// Unoptimized code keeps every local and temporary alive until its method returns. Whatever must become garbage
/// is therefore touched only inside a frame of its own.
/// </summary>
internal static class Frame
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Run(Action action) => action();

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Run<T>(Func<T> function) => function();

    public static void Repeat(int count, Action<int> action)
    {
        for (int i = 0; i < count; i++)
        {
            int index = i;
            Run(() => action(index));
        }
    }
}
