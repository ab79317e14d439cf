namespace HeapBridge.Benchmarks;

/// <summary>Prints Markdown tables, a row at a time.</summary>
internal static class Table
{
    public static void Begin(string title, params string[] columns)
    {
        Console.WriteLine($"\n### {title}\n");
        Row(columns);
        Row([.. columns.Select(_ => "---")]);
    }

    public static void Row(params string[] cells) => Console.WriteLine($"| {string.Join(" | ", cells)} |");

    public static string AtLeast(double target, double value, string unit = "x") =>
        $"at least {target:0.##}{unit}: {Verdict(value >= target)}";

    public static string AtMost(double target, double value, string unit = "x") =>
        $"at most {target:0.##}{unit}: {Verdict(value <= target)}";

    private static string Verdict(bool met) => met ? "met" : "**missed**";
}
