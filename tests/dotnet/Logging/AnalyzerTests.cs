using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Text.Json;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Logging;

/// <summary>From a leak in C#, through the log, to the heapbridge command's answer.</summary>
internal static class AnalyzerTests
{
    private static readonly List<JavaObject> Cache = [];

    [Test(StartsJvmItself = true, Jdks = Jdks.V17, Policies = Policies.Both)]
    public static void PlantedLeaksAreNamedWithTheirSourceLinesAndHolders()
    {
        using TestLog log = TestLog.StartJvm("gc");
        JavaObject listeners = JavaClass.For("java.util.ArrayList").New();
        int cacheLine = 0;
        int listenerLine = 0;
        for (int page = 0; page < 5; page++)
        {
            Frame.Run(() => (cacheLine, listenerLine) = OpenPage(listeners));
            Bridge.Collect();
        }

        // The log is still open, as it would be after kill -9.
        JsonElement leaks = Analyze("leaks", log.Path);
        Assert.Equal(("java/lang/StringBuilder", 100, "dotnet", cacheLine), Describe(leaks.GetProperty("groups")[0]));
        Assert.Equal((typeof(Listener).FullName, 50, "java", listenerLine), Describe(leaks.GetProperty("groups")[1]));
        Assert.Equal("clean", Analyze("check", log.Path).GetProperty("result").GetString());
        GC.KeepAlive(listeners);
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17, Environment = DotNetHeap.SmallNursery)]
    public static void ThreadsThatWriteOutOfOrderAreNotTakenForLostLines()
    {
        using TestLog log = TestLog.StartJvm("gc");
        JavaClass plain = JavaClass.For("java.lang.Object");
        plain.New().Dispose();
        Parallel.For(0, 4, worker =>
        {
            for (int i = 0; i < 3000; i++)
            {
                using JavaObject disposed = plain.New();
                _ = new Listener();
            }
        });
        Bridge.Collect();
        plain.New().Dispose();

        JsonElement check = Analyze("check", log.Path);
        Assert.True(check.GetProperty("result").GetString() == "clean", check.ToString());
    }

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    private static (int CacheLine, int ListenerLine) OpenPage(JavaObject listeners)
    {
        (int CacheLine, int ListenerLine) lines = default;
        for (int row = 0; row < 20; row++)
        {
            lines.CacheLine = Keep(Cache.Add, JavaClass.For("java.lang.StringBuilder").New());
            if (row % 2 == 0)
            {
                lines.ListenerLine = Keep(listener => listeners.Call("add", listener), new Listener());
            }

            for (int i = 0; i < 15; i++)
            {
                JavaClass.For("java.lang.Object").New();
                _ = new Listener();
            }
        }

        return lines;
    }

    private static int Keep(Action<JavaObject> keep, JavaObject peer, [CallerLineNumber] int line = 0)
    {
        keep(peer);
        return line;
    }

    private static (string? Type, int Count, string? HeldBy, int Line) Describe(JsonElement group) => (
        group.GetProperty("type").GetString(),
        group.GetProperty("count").GetInt32(),
        group.GetProperty("held_by").GetString(),
        group.GetProperty("site").GetProperty("line").GetInt32());

    private static JsonElement Analyze(string command, string log)
    {
        string program = Path.Combine(AppContext.BaseDirectory, "../../../../../build/bin/heapbridge");
        using Process analyzer = Process.Start(
            new ProcessStartInfo(program, [command, "--json", log]) { RedirectStandardOutput = true })!;
        return JsonSerializer.Deserialize<JsonElement>(analyzer.StandardOutput.ReadToEnd());
    }

    private sealed class Listener() : JavaPeer("java.lang.Runnable")
    {
        public void Run() => GC.KeepAlive(this);
    }
}
