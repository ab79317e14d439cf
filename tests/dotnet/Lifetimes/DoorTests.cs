using System.Runtime.CompilerServices;
using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Lifetimes;

/// <summary>
/// Each way back to a candidate while a deferred round waits for Java. Every test takes a wrapper out through its
/// door without using it, cuts all other paths, and lets Java collect.
/// </summary>
internal static class DoorTests
{
    private const Collectors TwoCollectors = Collectors.G1 | Collectors.Z;
    private const int Prize = 7;

    [Test(Collectors = TwoCollectors, Environment = DotNetHeap.SmallNursery)]
    public static void AHolderThatJavaReturnsKeepsWhatItReached() => Escape(_ => () => JavaRoots.Get<Keeper>(0).Take());

    [Test(Collectors = TwoCollectors, Environment = DotNetHeap.SmallNursery)]
    public static void AHolderThatJavaCallsKeepsWhatItReached() => Escape(_ => () =>
    {
        JavaRoots.Ask(0);
        return Keeper.Surrendered.Dequeue();
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void ALambdaThatJavaCallsKeepsWhatItReached() => Escape(keeper =>
    {
        using JavaObject lambda = JavaClass.For("java.util.function.IntSupplier").Implement(keeper.GetAsInt);
        JavaRoots.Set(0, lambda);
        return () =>
        {
            JavaRoots.Ask(0);
            return Keeper.Surrendered.Dequeue();
        };
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void DisposingARescuedHolderDoesNotDropWhatItReached() => Escape(_ => () =>
    {
        using Keeper keeper = JavaRoots.Get<Keeper>(0);
        return keeper.Take();
    });

    [Test(Collectors = TwoCollectors, Environment = DotNetHeap.SmallNursery)]
    public static void AHolderReadFromAJavaWeakReferenceKeepsWhatItReached() => Escape(keeper =>
    {
        var weak = new JavaCensus();
        weak.Watch(0, keeper);
        return () => ((Keeper)weak.Recall(0)!).Take();
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void AWeakReferenceToAHolderKeepsWhatItReaches() => Escape(keeper =>
    {
        var weak = new WeakReference(keeper);
        return () => ((Keeper)weak.Target!).Take();
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void AWeakReferenceIntoTheMiddleOfTheGraphKeepsWhatItReaches() => Escape(keeper =>
    {
        var weak = new WeakReference(keeper.Box, trackResurrection: true);
        return () => ((StrongBox<JavaObject>)weak.Target!).Value!;
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void AWeakTablesKeyKeepsWhatItReaches() => Escape(keeper =>
    {
        ConditionalWeakTable<Keeper, string> table = new() { { keeper, "value" } };
        return () => table.Single().Key.Take();
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void AWeakTablesValueKeepsWhatItReaches() => Escape(keeper =>
    {
        ConditionalWeakTable<Keeper, JavaObject> table = new() { { keeper, keeper.Take() } };
        return () => table.Single().Value;
    });

    [Test(Environment = DotNetHeap.SmallNursery)]
    public static void AWrapperGivenToARescuedHolderLivesThroughLaterRounds()
    {
        var census = new Census();
        Listener.HandToJava(census, 1);
        DotNetHeap.DeferRound();
        Frame.Run(() => { JavaRoots.Get<Listener>(0).State = Buttons.New(Prize); });

        CollectEverywhere();

        Assert.Equal(Prize, Buttons.Id((JavaObject)JavaRoots.Get<Listener>(0).State!));
    }

    /// <param name="prepare">Given the holder before the round, returns how to get the wrapper during it.</param>
    private static void Escape(Func<Keeper, Func<JavaObject>> prepare)
    {
        Action[] ages = [() => { }, () => GC.Collect(0), () => GC.Collect(1)];
        foreach (Action age in ages)
        {
            var census = new Census();
            DotNetHeap.CollectNaturally();
            Func<JavaObject> goThroughDoor = Frame.Run(() =>
            {
                var keeper = new Keeper(census.NewWitness());
                JavaRoots.Set(0, keeper);
                return prepare(keeper);
            });

            // Company without doors, so that there is a round whatever the bridge makes of the holder.
            Listener.Abandon(census, 1);
            DotNetHeap.DeferRound();
            age();
            JavaObject prize = Frame.Run(goThroughDoor);
            JavaRoots.Clear();

            CollectEverywhere();
            Assert.Equal(Prize, Buttons.Id(prize));

            Bridge.Collect();
            Assert.Equal(0, census.SettledCount());
            Assert.Equal(Prize, Buttons.Id(prize));
        }
    }

    private static void CollectEverywhere()
    {
        Action[] collections = [() => GC.Collect(0), () => GC.Collect(1), DotNetHeap.CollectFullyAndNaturally];
        foreach (Action collect in collections)
        {
            Thread.Sleep(5);
            JavaHeap.Collect();
            collect();
        }
    }

    private sealed class Keeper(Census.Witness witness) : JavaPeer("java.util.function.IntSupplier")
    {
        public static Queue<JavaObject> Surrendered { get; } = [];

        public StrongBox<JavaObject>? Box { get; private set; } = new(Buttons.New(Prize));

        public JavaObject Take()
        {
            JavaObject prize = Box!.Value!;
            Box = null;
            return prize;
        }

        public int GetAsInt()
        {
            Surrendered.Enqueue(Take());
            return witness.Verify();
        }
    }
}
