using System.Runtime.CompilerServices;

namespace HeapBridge.Tests.Oracle;

/// <summary>One .NET reference, hidden in one of the layouts that a walk of the heap has to understand.</summary>
internal abstract class Link
{
    private static readonly Func<object, Link>[] DirectKinds =
    [
        target => new InField(target),
        target => new InInheritedField(target),
        target => new InInlineArray(target),
        target => new InAsyncMethod(target),
        target => Inside(new[] { null, target, null }, array => array[1]!),
        target => Inside(new[,] { { null, null }, { null, target } }, array => array[1, 1]!),
        target => Inside(new[] { default, new Mixed(1, null, 2, target) }, array => array[1].Second!),
        target => Inside((object)new Mixed(1, target, 2, null), box => ((Mixed)box).First!),
        target => Inside<Func<object>>(() => target, closure => closure()),
        target => Inside((Func<object>)(() => "first") + (() => target), multicast => multicast()),
        target => Inside(new List<object> { "first", target }, list => list[1]),
        target => Inside(new Dictionary<int, object> { [7] = target }, dictionary => dictionary[7]),
        target => Inside(Yield(target), iterator => iterator.First()),
        target => Inside(Task.FromResult(target), task => task.Result),
    ];

    private static readonly Func<object, Link>[] AllKinds =
    [
        .. DirectKinds,
        target => new InWeakTable(target),
        target => new InWeakTableChain(target),
    ];

    public abstract object Target { get; }

    /// <summary>Only with <paramref name="doors"/> may the link be a dependent handle.</summary>
    public static Link OfRandomKind(Random random, bool doors, object target)
    {
        // These two are born in generation 2, and so make their targets look rooted in lesser collections.
        const int LargeLength = 11_000;
        Func<object, Link>[] kinds = doors ? AllKinds : DirectKinds;
        return random.Next(200) switch
        {
            0 => AtEndOf(new object[LargeLength], target),
            1 => AtEndOf(GC.AllocateArray<object>(2, pinned: true), target),
            _ => kinds[random.Next(kinds.Length)](target),
        };
    }

    private static InCarrier<T> Inside<T>(T carrier, Func<T, object> read) => new(carrier, read);

    private static InCarrier<object[]> AtEndOf(object[] array, object target)
    {
        array[^1] = target;
        return Inside(array, array => array[^1]);
    }

    private static IEnumerable<object> Yield(object target)
    {
        yield return target;
    }

    private record struct Mixed(long Before, object? First, int Between, object? Second);

    [InlineArray(3)]
    private struct Three
    {
        private object? _element;
    }

    private sealed class InCarrier<T>(T carrier, Func<T, object> read) : Link
    {
        public override object Target => read(carrier);
    }

    private class InField(object target) : Link
    {
        public override object Target => target;
    }

    private sealed class InInheritedField(object target) : InField(target)
    {
        public Mixed Own { get; } = new(1, "own", 2, null);
    }

    private sealed class InInlineArray : Link
    {
        private readonly Three _three;

        public InInlineArray(object target) => _three[2] = target;

        public override object Target => _three[2]!;
    }

    /// <summary>Only a suspended state machine holds the target, and it shows it each time it is resumed.</summary>
    private sealed class InAsyncMethod : Link, INotifyCompletion
    {
        private readonly Lock _lock = new();
        private Action? _resume;
        private object? _shown;

        public InAsyncMethod(object target) => _ = Hold(target);

        public bool IsCompleted => _shown is not null && _resume is null;

        public override object Target
        {
            get
            {
                lock (_lock)
                {
                    _resume!();
                    object target = _shown!;
                    _shown = null;
                    return target;
                }
            }
        }

        public InAsyncMethod GetAwaiter() => this;

        public InAsyncMethod GetResult() => this;

        public void OnCompleted(Action continuation) => _resume = continuation;

        private async Task Hold(object target)
        {
            while (true)
            {
                (await this)._shown = target;
            }
        }
    }

    private sealed class InWeakTable : Link
    {
        private static readonly ConditionalWeakTable<object, object> Table = [];

        public InWeakTable(object target) => Table.Add(this, target);

        public override object Target => Table.TryGetValue(this, out object? target)
            ? target
            : throw new InvalidOperationException("A reachable key lost its value.");
    }

    /// <summary>One entry's value is the next one's key, and the later entry is made first.</summary>
    private sealed class InWeakTableChain(object target) : Link
    {
        private readonly InWeakTable _first = new(new InWeakTable(target));

        public override object Target => ((Link)_first.Target).Target;
    }
}
