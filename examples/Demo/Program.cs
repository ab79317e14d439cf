// Start with Listener.cs, which makes the cycle. The two workloads use it; this file prints what they measured.
using Demo;
using HeapBridge;

const int Frames = 500;
const int LiveJavaMegabytes = 100;

switch (args)
{
    case [ChildProcess.Switch, "dialogs", string handles]:
        return ChildProcess.Report(DialogWorkload.Run(withStrongHandles: handles == "strong"));
    case [ChildProcess.Switch, "frames", string policy]:
        return ChildProcess.Report(FrameWorkload.Run(Enum.Parse<RoundPolicy>(policy), LiveJavaMegabytes, Frames));
    case []:
        bool freedOnlyGarbage = ShowMemory();
        ShowStalls();
        return freedOnlyGarbage ? 0 : 1;
    default:
        Console.Error.WriteLine("The demo takes no arguments.");
        return 2;
}

static bool ShowMemory()
{
    const int JavaKB = DialogWorkload.JavaBytes / 1024, DotnetKB = DialogWorkload.DotnetBytes / 1024;
    Console.WriteLine($"""

        1. Memory

        Each dialog is a Java button ({JavaKB} KB) and a C# listener ({DotnetKB} KB) that refer to each other.
        The program forgets them, and never calls Dispose. "Without the bridge" holds each listener
        by a strong handle, as other .NET-to-Java libraries do. Figures are for both heaps together.

        """);
    MemoryReport leaking = ChildProcess.Run<MemoryReport>(["dialogs", "strong"]);
    MemoryReport bridged = ChildProcess.Run<MemoryReport>(["dialogs", "bridged"]);

    long fullBar = leaking.PeakBytes.Concat(bridged.PeakBytes).Max();
    string Bar(long bytes) => $"{bytes >> 20,5:N0} MB {new string('#', (int)Math.Round(24.0 * bytes / fullBar))}";
    static void Row(string label, string left, string right) => Console.WriteLine($"{label,24}  {left,-35}{right}");

    Row("peak up to dialog", "without the bridge", "with heapbridge");
    for (int batch = 0; batch < DialogWorkload.Batches; batch++)
    {
        int dialogs = (batch + 1) * DialogWorkload.DialogsPerBatch;
        Row($"{dialogs:N0}", Bar(leaking.PeakBytes[batch]), Bar(bridged.PeakBytes[batch]));
    }

    Row("after a full collection", Bar(leaking.CollectedBytes), Bar(bridged.CollectedBytes));
    Console.WriteLine($"""

        Java alone still held {DialogWorkload.KeptDialogs} listeners through that collection.
        Clicked afterwards, {bridged.IntactListeners} of them had all their state.
        """);

    bool freed = bridged.CollectedBytes < leaking.CollectedBytes / 10;
    if (!freed)
    {
        Console.Error.WriteLine("The bridge did not free the forgotten dialogs.");
    }

    return freed && bridged.IntactListeners == DialogWorkload.KeptDialogs;
}

static void ShowStalls()
{
    Console.WriteLine($"""

        2. Stalls

        {Frames} frames of a UI that keeps making such cycles, with {LiveJavaMegabytes} MB live in Java.
        Exact rounds force a Java collection each time, as .NET for Android does.
        Deferred rounds, the default, use the collections that Java makes anyway.

        {"",10}{"mean",11}{"p99",11}{"worst",11}{"over 16.7 ms",14}{"forced Java GCs",18}
        """);
    foreach (RoundPolicy policy in (RoundPolicy[])[RoundPolicy.Exact, RoundPolicy.Deferred])
    {
        Timings frames = ChildProcess.Run<Timings>(["frames", $"{policy}"]);
        int late = frames.Milliseconds.Count(milliseconds => milliseconds > 1000.0 / 60);
        Console.WriteLine(
            $"{policy,10}{frames.Mean(),8:F2} ms{frames.P99(),8:F1} ms{frames.Worst(),8:F1} ms" +
            $"{late,14}{frames.ForcedJavaCollections,18}");
    }

    Console.WriteLine();
}
