using System.Runtime.CompilerServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Faults;

/// <summary>
/// With no memory for a walk, the bridge must still mark all that the holders reach before .NET clears weak
/// references and queues finalizers, even where the collector's own marking would put work off.
/// </summary>
internal static class FailedWalkTests
{
    // Its full collections are the shortest.
    private const Collectors Quick = Collectors.Serial;

    // A nursery of 256 MB, so that a whole graph can be young.
    private const string Workstation = "DOTNET_GCgen0size=10000000 DOTNET_GCgen0MaxBudget=10000000";
    private const string Server = $"{Workstation} {DotNetHeap.Server}";

    // The collector's mark stack starts with room for a few thousand objects.
    private const int Size = 50_000;

    private static readonly ConditionalWeakTable<object, Cell> Table = [];

    // Holds the graph between faults: a walk that succeeded would leave the bridge with all the buffers it needs.
    private static Listener? _root;

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Workstation)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Server)]
    public static void DeepGraph() => Injector.Host(DeepGraph, () => SurvivesEveryCollection(newCell =>
    {
        // Whichever field the collector follows first, half of the teeth wait on its stack.
        Cell spine = newCell();
        for (int i = 0; i < Size; i++)
        {
            Cell tooth = newCell();
            tooth.Children = [newCell()];
            Cell next = newCell();
            next.Children = i % 2 == 0 ? [spine, tooth] : [tooth, spine];
            spine = next;
        }

        return spine;
    }));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Workstation)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Server)]
    public static void WideGraph() => Injector.Host(WideGraph, () => SurvivesEveryCollection(newCell =>
    {
        Cell hub = newCell();
        hub.Children = [.. Enumerable.Range(0, Size).Select(_ => newCell())];
        Array.ForEach(hub.Children, spoke => spoke.Children = [newCell()]);
        return hub;
    }));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Workstation)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Server)]
    public static void ChainOfDependentHandles() =>
        Injector.Host(ChainOfDependentHandles, () => SurvivesEveryCollection(newCell =>
        {
            // Backwards, so that one pass over the handles finds only one more link.
            Cell value = newCell();
            for (int i = 0; i < 100; i++)
            {
                Cell key = newCell();
                Table.Add(key, value);
                value = newCell();
                value.Children = [key];
            }

            return value;
        }));

    private static void SurvivesEveryCollection(Func<Func<Cell>, Cell> build)
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();
        var cells = new List<WeakReference<Cell>>();
        var census = new Census();
        Cell NewCell()
        {
            var cell = new Cell(cells.Count);
            cells.Add(new WeakReference<Cell>(cell));
            return cell;
        }

        // The collections that take the graph from one generation to the next. Each time, the walk fails at once.
        Action[] collections = [Collect.Gen0, Collect.Gen1, Collect.Exactly, Collect.Gen2];
        foreach (Action first in collections)
        {
            Collect.Exactly(); // So that no generation is over its budget, and collected before its turn.
            Frame.Run(() => JavaRoots.Set(0, _root = Listener.InCycle(census, state: build(NewCell))));
            foreach (Action collect in collections.SkipWhile(other => other != first))
            {
                _root = null;
                bool struck = Injector.Strikes(new Plan(Fault.Allocation, Schedule.FromThen, Nth: 1), collect);
                Frame.Run(() => { _root = JavaRoots.Get<Listener>(0); });
                Assert.True(struck, $"The walk of {collect.Method.Name} allocated nothing.");
                GC.WaitForPendingFinalizers();
                Assert.True(Cell.Finalized == 0, $"{collect.Method.Name} finalized {Cell.Finalized} live objects.");
                Frame.Run(() => Verify((Cell)_root!.State!, cells));
            }

            // Disposing frees it without a walk.
            Frame.Run(() => _root!.Dispose());
            _root = null;
            Collect.Exactly();
            Assert.DoesNotContain(cells, cell => cell.TryGetTarget(out _));

            // Server GC may leave a few finalizable objects that others reach for its next collection.
            Wait.Until(() => Cell.Finalized == cells.Count, "all are finalized", Bridge.Collect);
            Cell.Finalized = 0;
            cells.Clear();
        }
    }

    private static void Verify(Cell first, List<WeakReference<Cell>> cells)
    {
        int count = 0;
        var pending = new Stack<Cell>([first]);
        while (pending.TryPop(out Cell? cell))
        {
            count++;
            if (!cells[cell.Id].TryGetTarget(out Cell? target) || target != cell)
            {
                Assert.Fail($"The weak reference to object {cell.Id} was cleared.");
            }

            Array.ForEach(cell.Children, pending.Push);
            if (Table.TryGetValue(cell, out Cell? value))
            {
                pending.Push(value);
            }
        }

        Assert.Equal(cells.Count, count);
    }

    private sealed class Cell(int id)
    {
        public static int Finalized;

        ~Cell() => Interlocked.Increment(ref Finalized);

        public int Id => id;

        public Cell[] Children { get; set; } = [];
    }
}
