using System.Runtime.CompilerServices;
using System.Text.RegularExpressions;
using HeapBridge.Tests.Oracle;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Logging;

internal static class ReferenceLogTests
{
    /// <summary>Interpreted, since a compiler holds JNI references of its own while it works.</summary>
    [Test(
        StartsJvmItself = true,
        Policies = Policies.Both,
        JvmArguments = "-Xint -Xmx128m -Xmn8m",
        Environment = DotNetHeap.SmallNursery)]
    public static void ReplayingTheLogOfManyThreadsGivesTheCountersAndTheJvmAgrees()
    {
        using TestLog log = TestLog.StartJvm("gc");
        JavaClass jniReferences = JavaClass.For("fixtures.JniReferences");
        jniReferences.Call<int>("count");

        // The overhead is constant once a run has met no new class and made no new table of slots. A reference that
        // went uncounted would raise it in every run.
        List<long> overheads = [];
        while (overheads is not [.., long previous, long last] || previous != last)
        {
            Assert.True(overheads.Count < 8, $"The JVM's count exceeded ours by {string.Join(", ", overheads)}.");
            Frame.Run(Mutate);
            Bridge.Collect();

            // Replaying allocates, which starts rounds. So take all three readings first.
            using var snapshot = new TestLog();
            File.Copy(log.Path, snapshot.Path, overwrite: true);
            BridgeStatistics now = Bridge.Statistics;
            long jvmCount = jniReferences.Call<int>("count");
            Assert.Equal((now.GlobalReferences, now.WeakReferences), snapshot.Replay());
            overheads.Add(jvmCount - now.GlobalReferences - now.WeakReferences);
        }

        Assert.Contains(log.Lines, line => line.StartsWith("Disposing ", StringComparison.Ordinal));
        Assert.Equal(0, Bridge.Statistics.Failures);

        static void Mutate()
        {
            var graph = new SharedGraph(doors: true);
            long rounds = Bridge.Statistics.Rounds;
            using Loop first = graph.StartDotNetMutator(seed: 1);
            using Loop second = graph.StartDotNetMutator(seed: 2);
            using JavaLoop third = graph.StartJavaMutator(seed: 3);
            Wait.Until(
                () => first.Turns + second.Turns > 500 && third.Turns > 50 && Bridge.Statistics.Rounds > rounds + 10,
                "there have been rounds",
                () => GC.Collect(1));
        }
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void CountsAreRightWhileADeferredRoundStands()
    {
        using TestLog log = TestLog.StartJvm();
        Listener.HandToJava(new Census(), count: 10);
        GC.Collect(0);
        Wait.Until(() => Bridge.Statistics.WeakReferences == 20, "the round has unrooted its members");
        Wait.Until(() => log.Lines.Count(line => line.StartsWith("   at [[gc:", StringComparison.Ordinal)) == 40, "it is logged");
        Assert.Equal((0, 20), log.Replay());
        Assert.Equal(0, Bridge.Statistics.GlobalReferences);

        Frame.Run(() => JavaRoots.Get<Listener>(0).Dispose());
        string[] lines = log.Lines;
        int disposing = Array.FindIndex(lines, line => Regex.IsMatch(line, "^Disposing PeerReference=0x.*/W "));
        Assert.Contains(nameof(CountsAreRightWhileADeferredRoundStands), lines[disposing + 1]);

        Bridge.Collect();
        Assert.Equal((18, 0), log.Replay());
        Assert.Equal((18, 0), (Bridge.Statistics.GlobalReferences, Bridge.Statistics.WeakReferences));
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17, Policies = Policies.Both)]
    public static void ACollectedPeersLifeIsToldInDotnetAndroidsLinesWithOneHash()
    {
        using TestLog log = TestLog.StartJvm("gc");
        string hash = Frame.Run(
            () => $"0x{JavaClass.For("java.lang.System").Call<int>("identityHashCode", new Callback(() => { })):x}");
        Wait.Until(
            () => log.Lines.Any(line => line.StartsWith("Finalizing", StringComparison.Ordinal)),
            "the peer is gone",
            () =>
            {
                GC.Collect(1);
                JavaHeap.Collect();
            });

        const string Type = @"HeapBridge\.Tests\.Support\.Callback";
        const string Bridge = @"from thread 'finalizer'\(\d+\)";
        string[] life =
        [
            @"\+g\+ grefc 1 gwrefc 0 obj-handle \S+/L -> new-handle (?<G>\S+)/G from thread '\(null\)'\(1\)",
            "(?:   at .*\n)*   at .*",
            $@"handle \k<G>; key_handle {hash}: Java Type: `\S+`; MCW type: `{Type}`",
            @"cross references callback invoked with 1 sccs and 0 xrefs\.",
            "group 0 with 1 objects",
            $@"\tobj 0x\S+ \[HeapBridge\.Tests\.Support::Callback\] handle \k<G> key_handle {hash}",
            $@"\+w\+ grefc 1 gwrefc 1 obj-handle \k<G>/G -> new-handle (?<W>\S+)/W {Bridge}",
            @"   at \[\[gc:take_weak_global_ref_jni\]\]",
            $@"-g- grefc 0 gwrefc 1 handle \k<G>/G {Bridge}",
            @"   at \[\[gc:take_weak_global_ref_jni\]\](?:\n(?:bridge round|GC cleanup|cross ref|group|\tobj).*)*",
            $@"handle \k<W>/W; key_handle {hash}; MCW type: `{Type}`: was collected by a Java GC",
            $@"-w- grefc 0 gwrefc 0 handle \k<W>/W {Bridge}",
            @"   at \[\[gc:take_global_ref_jni\]\](?:\n(?:bridge round|GC cleanup|cross ref).*)*",
            $@"Finalizing Instance\.Type={Type} PeerReference=0x0/G IdentityHashCode={hash} Instance=0x\S+",
        ];
        string text = string.Join('\n', log.Lines);
        Assert.Matches($"^{string.Join('\n', life)}", text);
        Assert.Matches($@"(?im)^bridge round 1: time=\S+Z kind={Configuration.Current.Rounds} cause=gen1 peers=1 ", text);
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void StacksNameEachCallersOwnLineAndThreadsCannotForgeALine()
    {
        using TestLog log = TestLog.StartJvm();
        List<int> sourceLines = [];
        var thread = new Thread(() =>
        {
            for (int repeat = 0; repeat < 2; repeat++)
            {
                Make();
                Make();
            }
        })
        {
            Name = "é'\n-g- grefc 0",
        };
        thread.Start();
        thread.Join();

        string[] lines = log.Lines;
        int[] events = [.. lines.Index().Where(line => line.Item[0] == '+').Select(line => line.Index)];
        Assert.Equal(4, events.Length);
        foreach ((int at, int sourceLine) in events.Zip(sourceLines))
        {
            Assert.EndsWith($@"from thread 'é\x27\x0a-g-\x20grefc 0'({thread.ManagedThreadId})", lines[at]);
            Assert.Contains("g__Make", lines[at + 1]);
            Assert.EndsWith($"ReferenceLogTests.cs:line {sourceLine}", lines[at + 2]);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        void Make([CallerLineNumber] int line = 0)
        {
            JavaClass.For("java.lang.Object").New().Dispose();
            sourceLines.Add(line);
        }
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void AThreadWithLittleStackLeftIsNamedAndSaysWhyItHasNoFrames()
    {
        using TestLog log = TestLog.StartJvm();
        JavaObject button = Buttons.New(1);
        var thread = new Thread(() =>
        {
            Buttons.Id(button); // Attaches the thread while there is room.
            DisposeAtTheBottom();
        })
        {
            Name = "deep",
        };
        thread.Start();
        thread.Join();
        Assert.Contains("from thread 'deep'", log.Lines[^2]);
        Assert.Equal("   at [[too little stack is left to capture it]]", log.Lines[^1]);

        [MethodImpl(MethodImplOptions.NoOptimization)]
        void DisposeAtTheBottom()
        {
            if (RuntimeHelpers.TryEnsureSufficientExecutionStack())
            {
                DisposeAtTheBottom();
            }

            button.Dispose();
        }
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void LocalCountsReturnToZeroOnEveryThread()
    {
        using var log = new TestLog();
        Jvm.Start(Configuration.Current.JvmOptions() with { Log = $"lref={log.Path}" });
        using (JavaLoop loop = JavaLoop.Calling(() => Buttons.New(1).ToString()))
        {
            Wait.Until(() => loop.Turns > 3, "Java has called", Bridge.Collect);
        }

        // Inside the bridge, this thread is logged under its native name. The start leaves that name's count above
        // zero, and Java may have been too quick for any collection above.
        Bridge.Collect();

        IEnumerable<string[]> threads = log.Lines.Where(line => Regex.IsMatch(line, @"^[+-]l[+-] .* from .*\)$"))
            .GroupBy(line => line[line.IndexOf("from", StringComparison.Ordinal)..], (_, lines) => lines.ToArray());
        Assert.True(threads.Count() >= 2);
        Assert.All(
            threads.Where(lines => !lines[0].Contains("'bridge ")),
            lines => Assert.StartsWith("-l- lrefc 0 ", lines[^1]));
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void TheLogFromTheEnvironmentHoldsEveryEventAfterKill9()
    {
        using var log = new TestLog();
        using var child = new ChildProcess(
            ((Action)MakePeersAndDie).Method,
            Configuration.Current with { StartsJvmItself = false },
            start => start.Environment["HEAPBRIDGE_LOG"] = $"gref={log.Path}");
        Assert.Equal(128 + 9, child.WaitForExit(TimeSpan.FromMinutes(1)));
        Assert.Equal((5000, 0), log.Replay());
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void RotatingTheLogHarmsNeitherRuntime()
    {
        using TestLog log = TestLog.StartJvm();
        Buttons.New(1).Dispose();
        using (var emptying = System.Diagnostics.Process.Start("truncate", ["--size=0", log.Path]))
        {
            emptying.WaitForExit();
        }

        Buttons.New(2).Dispose();
        Assert.Single(log.Lines, line => line.StartsWith("-g- ", StringComparison.Ordinal));
    }

    [Test(
        StartsJvmItself = true,
        Jdks = Jdks.V17,
        ExpectedOutput = @"\Aheapbridge: cannot write the log '/no/such/folder/x'.*\nheapbridge: ignoring the unknown "
            + @"log item 'gerf'.*\n\z")]
    public static void ABadPathOrItemIsReportedOnceAndHarmsNothing()
    {
        Jvm.Start(Configuration.Current.JvmOptions() with { Log = "gerf,gref=/no/such/folder/x" });
        JavaObject[] buttons = [.. Enumerable.Range(0, 100).Select(id => Buttons.New(id))];
        Assert.Equal(100, Bridge.Statistics.GlobalReferences);
        GC.KeepAlive(buttons);
    }

    private static void MakePeersAndDie()
    {
        JavaObject[] buttons = [.. Enumerable.Range(0, 5000).Select(id => Buttons.New(id))];
        System.Diagnostics.Process.GetCurrentProcess().Kill();
        Thread.Sleep(Timeout.Infinite);
        GC.KeepAlive(buttons);
    }
}
