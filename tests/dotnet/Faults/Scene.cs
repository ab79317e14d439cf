using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Faults;

/// <summary>
/// Clusters of listeners for a round to decide: some that only Java holds, and some that nothing does. Only the
/// first listener of a cluster is a Java root, so the others live by the mirror alone.
/// </summary>
internal sealed class Scene
{
    // Java's roots.
    private const int Unchanged = 0;
    private const int Changing = 1;
    private const int Departing = 2;
    private const int WeaklyHeld = 3;

    private const int Leaves = 3;

    private static readonly JavaClass JavaWeakReference = JavaClass.For("java.lang.ref.WeakReference");

    private readonly Census _live = new();
    private readonly Census _dead = new();
    private readonly WeakReference _weak;
    private readonly List<Listener> _dotNetRoots = [];

    // Java's weak references, since .NET's would keep a deferred round from unrooting their targets.
    private readonly List<JavaObject> _listeners = [];

    /// <summary>.NET holds everything until <see cref="LetGo"/>, so that no stray collection starts a round.</summary>
    public Scene()
    {
        Frame.Repeat(WeaklyHeld + 1, root => JavaRoots.Set(root, Hold(NewCluster(_live))));
        Frame.Run(() => Hold(NewCluster(_dead)));
        _weak = Frame.Run(() => new WeakReference(Head(WeaklyHeld).State));
    }

    public void LetGo() => _dotNetRoots.Clear();

    /// <summary>Gives a standing round every kind of difference: new members, new edges, and departures.</summary>
    public void Change() => Frame.Run(() =>
    {
        Listener changing = Head(Changing);
        changing.State = new object[] { changing.State!, NewCluster(_live) };
        Hold(Head(Departing));
        JavaRoots.Set(Departing, null);
        NewCluster(_dead);
    });

    public void AssertNothingIsLost()
    {
        JavaHeap.Collect();
        GC.WaitForPendingFinalizers();
        Assert.True(_weak.IsAlive, "A weak reference to a live object was cleared.");
        Frame.Run(() =>
        {
            var seen = new HashSet<object>(ReferenceEqualityComparer.Instance);
            Frame.Repeat(WeaklyHeld + 1, root => Verify(JavaRoots.Get<Listener?>(root), seen));
            _dotNetRoots.ForEach(root => Verify(root, seen));
            Assert.Equal(_live.Count, seen.Count(item => item is Listener or Census.Witness));
        });
    }

    public void AssertNextRoundIsExact()
    {
        long failures = Bridge.Statistics.Failures;
        Collect.Exactly();
        Assert.True(_dead.SettledCount() == 0, $"{_dead.Count} dead objects outlived the next round.");
        Assert.Equal(failures, Bridge.Statistics.Failures);
        AssertNothingIsLost();
    }

    /// <summary>Whatever a failure left behind must not keep the survivors alive for good.</summary>
    public void AssertAllDiesOnceDropped()
    {
        LetGo();
        Frame.Repeat(WeaklyHeld + 1, root => JavaRoots.Set(root, null));
        Collect.Exactly();
        Assert.True(_live.SettledCount() == 0, $"{_live.Count} objects outlived their last root.");
        Assert.False(_weak.IsAlive);
    }

    /// <summary>Frees the scene without a round, by disposing of its holders.</summary>
    public void Abandon()
    {
        LetGo();
        Frame.Repeat(WeaklyHeld + 1, root => JavaRoots.Set(root, null));
        foreach (JavaObject reference in _listeners)
        {
            Frame.Run(() => reference.Call<Listener?>("get")?.Dispose());
        }

        _listeners.Clear();
        Collect.Exactly();
    }

    private static Listener Head(int root) => JavaRoots.Get<Listener>(root);

    private static void Verify(object? item, HashSet<object> seen)
    {
        if (item is null || !seen.Add(item))
        {
            return;
        }

        switch (item)
        {
            case Listener listener:
                Assert.Equal(listener.Id, listener.Button.Call<int>("click"));
                Verify(listener.State, seen);
                break;
            case object[] array:
                Array.ForEach(array, element => Verify(element, seen));
                break;
            default:
                ((Census.Witness)item).Verify();
                break;
        }
    }

    /// <summary>A ring of two listeners, and behind it a hub with more of them and a plain object.</summary>
    private Listener NewCluster(Census census)
    {
        object[] hub = [census.NewWitness(), .. Enumerable.Range(0, Leaves).Select(_ => NewListener(census))];
        Listener head = NewListener(census);
        head.State = NewListener(census, new object[] { head, hub });
        return head;
    }

    private Listener NewListener(Census census, object? state = null)
    {
        Listener listener = Listener.InCycle(census, state: state);
        _listeners.Add(JavaWeakReference.New(listener));
        return listener;
    }

    private Listener Hold(Listener listener)
    {
        _dotNetRoots.Add(listener);
        return listener;
    }
}
