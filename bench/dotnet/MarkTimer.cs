using System.Collections.Concurrent;
using System.Diagnostics.Tracing;

namespace HeapBridge.Benchmarks;

/// <summary>
/// Times the .NET collector's mark phase from its own events: from the start of a collection until it has traced its
/// last kind of root. Suspending, planning, sweeping and compacting are left out.
/// </summary>
internal sealed class MarkTimer : EventListener
{
    private const EventKeywords GcKeyword = (EventKeywords)1;
    private const int GcStartEvent = 1, GcEndEvent = 2, GcMarkWithTypeEvent = 202;

    private readonly BlockingCollection<(uint Index, Mark Mark)> _finished = [];
    private DateTime _start;
    private Mark _current;

    /// <summary>Runs a full collection.</summary>
    public Mark Collect()
    {
        GC.Collect();
        int index = GC.CollectionCount(0);
        while (true)
        {
            Verify.That(
                _finished.TryTake(out (uint Index, Mark Mark) collection, TimeSpan.FromMinutes(1)),
                "the collector sent its events");
            if (collection.Index == index)
            {
                return collection.Mark;
            }
        }
    }

    protected override void OnEventSourceCreated(EventSource eventSource)
    {
        if (eventSource.Name == "Microsoft-Windows-DotNETRuntime")
        {
            EnableEvents(eventSource, EventLevel.Informational, GcKeyword);
        }
    }

    // Events arrive later and on another thread, but stamped with the time at which they happened.
    protected override void OnEventWritten(EventWrittenEventArgs eventData)
    {
        T Field<T>(string name) => (T)eventData.Payload![eventData.PayloadNames!.IndexOf(name)]!;

        switch (eventData.EventId)
        {
            case GcStartEvent:
                _start = eventData.TimeStamp;
                _current = default;
                break;
            case GcMarkWithTypeEvent:
                _current = new Mark(eventData.TimeStamp - _start, _current.Bytes + (long)Field<ulong>("Bytes"));
                break;
            case GcEndEvent:
                _finished.Add((Field<uint>("Count"), _current));
                break;
        }
    }

    public readonly record struct Mark(TimeSpan Duration, long Bytes);
}
