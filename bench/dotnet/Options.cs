namespace HeapBridge.Benchmarks;

internal sealed record Options(int Runs = 5, string? PlotPath = null)
{
    /// <summary>Returns null if the arguments are wrong.</summary>
    public static Options? Parse(string[] arguments) => arguments switch
    {
        [] => new Options(),
        ["--runs", string text, .. string[] rest]
            when int.TryParse(text, out int runs) && runs > 0 && Parse(rest) is { } others =>
            others with { Runs = runs },
        ["--plot", string path, .. string[] rest] when Parse(rest) is { } others => others with { PlotPath = path },
        _ => null,
    };
}
