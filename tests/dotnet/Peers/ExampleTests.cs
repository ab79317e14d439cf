using System.Reflection;

namespace HeapBridge.Tests.Peers;

/// <summary>
/// Runs each example, which disposes nothing, in heaps of 32 MB. What it drops would overflow one, if it were kept.
/// </summary>
internal static class ExampleTests
{
    private const string SmallHeaps = "DOTNET_GCHeapHardLimit=2000000 JAVA_TOOL_OPTIONS=-Xmx32m";
    private const string Announcement = @"\APicked up JAVA_TOOL_OPTIONS: -Xmx32m\s*\z";

    [Test(StartsJvmItself = true, Environment = SmallHeaps, ExpectedOutput = Announcement, TimeoutSeconds = 300)]
    public static void LuceneSearchesThroughADotNetFilter() => Assert.Equal(
        """
        colour: The Color Purple; The Colour of Magic
        GRAY: Agnes Grey; The Picture of Dorian Gray
        center AND earth: Journey to the Centre of the Earth
        30000 searches found 50000 titles.
        """,
        Run("Lucene", 30_000));

    [Test(StartsJvmItself = true, Environment = SmallHeaps, ExpectedOutput = Announcement, TimeoutSeconds = 300)]
    public static void H2RunsADotNetTrigger() => Assert.Equal(
        """
        Refused: Grace is 150 short.
        Ada has 100 after 400000 changes.
        Grace has 100 after 0 changes.
        The trigger saw 4000000 change hands.
        """,
        Run("H2", 400_000));

    [Test(StartsJvmItself = true, Environment = SmallHeaps, ExpectedOutput = Announcement, TimeoutSeconds = 300)]
    public static void RxRunsDotNetLambdas() => Assert.Equal(
        "20000 sensors, 200 of them faulty, had peaks that add up to 118800.", Run("Rx", 20_000));

    private static string Run(string example, int count)
    {
        var output = new StringWriter();
        Console.SetOut(output);
        string[] arguments = [$"{count}"];
        Assembly.Load(example).EntryPoint!.Invoke(null, [arguments]);

        Bridge.Collect();
        Assert.InRange(Bridge.Statistics.Peers, 0, 100);
        Assert.Equal(0, Bridge.Statistics.Failures);
        return output.ToString().TrimEnd();
    }
}
