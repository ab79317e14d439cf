using System.Diagnostics.CodeAnalysis;

namespace HeapBridge.Benchmarks;

internal static class Verify
{
    public static void That([DoesNotReturnIf(false)] bool condition, string expectation)
    {
        if (!condition)
        {
            throw new InvalidOperationException($"Expected that {expectation}.");
        }
    }
}
