using System.Diagnostics;

namespace HeapBridge.Tests.Support;

internal static class Wait
{
    /// <summary>Far more than anything needs, even on a busy machine.</summary>
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

    /// <summary>Repeats <paramref name="step"/>, or sleeps, until the condition holds.</summary>
    public static void Until(Func<bool> condition, string expectation, Action? step = null)
    {
        step ??= () => Thread.Sleep(1);
        var clock = Stopwatch.StartNew();
        while (!condition())
        {
            Assert.True(clock.Elapsed < Patience, $"Gave up waiting until {expectation}.");
            step();
        }
    }
}
