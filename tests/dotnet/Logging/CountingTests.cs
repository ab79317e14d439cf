using System.Diagnostics.Metrics;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Logging;

internal static class CountingTests
{
    /// <summary>dotnet/android#10989: making a peer twice over one Java object leaked the first's reference.</summary>
    [Test(Jdks = Jdks.V17, Policies = Policies.Both)]
    public static void TwoPeersOfOneJavaObjectLeaveNoReferenceBehind()
    {
        JavaClass objects = JavaClass.For("java.util.Objects");
        long before = Bridge.Statistics.GlobalReferences;
        Frame.Run(() =>
        {
            JavaObject first = Buttons.New(1);
            JavaObject second = objects.Call<JavaObject>("requireNonNull", first);
            var holder = new Callback(() => first.Equals(second));
            Assert.Same(holder, objects.Call<JavaObject>("requireNonNull", holder));
            Assert.Equal(before + 3, Bridge.Statistics.GlobalReferences);
            GC.KeepAlive(holder);
        });
        Bridge.Collect();
        Assert.Equal((before, 0), (Bridge.Statistics.GlobalReferences, Bridge.Statistics.WeakReferences));
    }

    /// <summary>dotnet/android#10652: above the threshold, every new reference forced a full collection.</summary>
    [Test(
        StartsJvmItself = true,
        Jdks = Jdks.V17,
        ExpectedOutput = @"\Aheapbridge: 1800 references .* limit is 2000\. Most are to fixtures/Button \(1800\)\n\z")]
    public static void AtTheLimitLivePeersMakeTheBridgeBackOff()
    {
        using TestLog log = TestLog.StartJvm(limit: 2000);
        JavaObject[] buttons = [.. Enumerable.Range(0, 1850 + 100).Select(id => Buttons.New(id))];
        Assert.Equal(
            ["1800 outstanding GREFs. Performing a full GC!", "1900 outstanding GREFs. Performing a full GC!"],
            log.Lines.Where(line => line.Contains("outstanding")));
        GC.KeepAlive(buttons);
    }

    [Test(StartsJvmItself = true, Jdks = Jdks.V17)]
    public static void TheLimitKeepsDeadCyclesBelowIt()
    {
        Assert.Throws<ArgumentOutOfRangeException>(() => new JvmOptions { ReferenceLimit = 0 });
        Jvm.Start(Configuration.Current.JvmOptions() with { ReferenceLimit = 2000 });
        MakeCycles(most: 1810);

        // Each thread may take a step or two of 100 before it is made to collect too.
        Parallel.For(0, 4, _ => MakeCycles(most: 3000));

        static void MakeCycles(int most)
        {
            var census = new Census();
            Frame.Repeat(4000, _ =>
            {
                Listener.InCycle(census);
                BridgeStatistics now = Bridge.Statistics;
                Assert.InRange(now.GlobalReferences + now.WeakReferences, 0, most);
            });
        }
    }

    [Test(Jdks = Jdks.V17)]
    public static void MetricsShowTheCounters()
    {
        Listener.HandToJava(new Census(), count: 3);
        Frame.Run(() => Listener.InCycle(new Census()));
        Bridge.Collect();

        Dictionary<string, double> seen = [];
        using var listener = new MeterListener();
        listener.InstrumentPublished = (instrument, _) =>
        {
            if (instrument.Meter.Name == "HeapBridge")
            {
                listener.EnableMeasurementEvents(instrument);
            }
        };
        listener.SetMeasurementEventCallback<long>(
            (instrument, value, tags, _) => seen.Add(instrument.Name + (tags is [var tag] ? $" {tag.Value}" : ""), value));
        listener.SetMeasurementEventCallback<double>((instrument, value, _, _) => seen.Add(instrument.Name, value));
        listener.Start();
        BridgeStatistics before = Bridge.Statistics;
        listener.RecordObservableInstruments();

        Assert.Equal(6, seen["heapbridge.peers"]);
        Assert.Equal(6, seen["heapbridge.references global"] + seen["heapbridge.references weak"]);
        Assert.Equal(1, seen["heapbridge.holders.freed"]);
        Assert.InRange(before.ExactRounds, 1, seen["heapbridge.rounds exact"]);
        Assert.InRange(before.ForcedJavaCollections, 1, seen["heapbridge.collections.forced"]);
        Assert.InRange(seen["heapbridge.pause.time"], before.HostPauseNs * 1e-9, Bridge.Statistics.HostPauseNs * 1e-9);
    }
}
