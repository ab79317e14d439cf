namespace HeapBridge.Benchmarks;

internal static class Sampling
{
    /// <summary>
    /// Measures every variant <paramref name="runs"/> times, taking turns and changing who goes first, so that a
    /// change in the machine's load falls on all alike.
    /// </summary>
    public static ILookup<TVariant, TResult> Interleave<TVariant, TResult>(
        int runs, TVariant[] variants, Func<TVariant, TResult> measure) =>
        (from run in Enumerable.Range(0, runs)
         from turn in Enumerable.Range(0, variants.Length)
         select variants[(run + turn) % variants.Length]).ToLookup(variant => variant, measure);

    public static double Median(this IEnumerable<double> values)
    {
        double[] sorted = [.. values.Order()];
        return (sorted[(sorted.Length - 1) / 2] + sorted[sorted.Length / 2]) / 2;
    }

    public static double Median<T>(this IEnumerable<T> results, Func<T, double> figure) =>
        results.Select(figure).Median();
}
