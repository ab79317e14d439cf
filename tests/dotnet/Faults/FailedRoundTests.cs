using HeapBridge.Tests.Support;

namespace HeapBridge.Tests.Faults;

/// <summary>Fails each Java call and each native allocation of each kind of round, on the real runtimes.</summary>
internal static class FailedRoundTests
{
    // Its full collections of a tiny heap are the shortest, and a sweep needs hundreds.
    private const Collectors Quick = Collectors.Serial;
    private const string Server = DotNetHeap.Server;
    private const string Blocking = DotNetHeap.NoBackground;
    private const string BlockingServer = $"{Server} {Blocking}";

    /// <summary>What follows the faulty round.</summary>
    private enum Sequel
    {
        None,
        ExactRound,

        /// <summary>Rounds that build on whatever mirror the failure left, and only then an exact one.</summary>
        Retry,
    }

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17, Environment = Server)]
    public static void Exact() => Injector.Host(Exact, () => Sweep(null, Collect.Exactly));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Policies = Policies.Both)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17, Environment = Server)]
    public static void FirstInGen0() => Injector.Host(FirstInGen0, () => Sweep(null, Collect.Gen0));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Blocking)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17, Environment = BlockingServer)]
    public static void FirstInGen2() => Injector.Host(FirstInGen2, () => Sweep(null, Collect.Gen2));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Policies = Policies.Both)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17, Environment = Server)]
    public static void FirstInBackground() => Injector.Host(FirstInBackground, () =>
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();
        Sweep(null, Collect.Gen2);
    });

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Server)]
    public static void RedecidedInGen1() => Injector.Host(RedecidedInGen1, () => Sweep(Collect.Gen0, Collect.Gen1));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17, Environment = Blocking)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = BlockingServer)]
    public static void RedecidedInGen2() => Injector.Host(RedecidedInGen2, () => Sweep(Collect.Gen2, Collect.Gen2));

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Server)]
    public static void RedecidedInBackground() => Injector.Host(RedecidedInBackground, () =>
    {
        DotNetHeap.GrowEnoughForBackgroundCollections();
        Sweep(Collect.Gen2, Collect.Gen2);
    });

    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V17)]
    [Test(StartsJvmItself = true, Collectors = Quick, Jdks = Jdks.V25, Environment = Server)]
    public static void ExactAfterDeferred() =>
        Injector.Host(ExactAfterDeferred, () => Sweep(Collect.Gen0, Collect.Exactly));

    /// <param name="before">Starts a round that still stands when the faulty one begins.</param>
    /// <param name="collect">Starts the faulty round.</param>
    private static void Sweep(Action? before, Action collect)
    {
        // While the bridge has no buffers yet. A round that succeeded would allocate them all.
        int allocations = 0;
        while (Attempt(new Plan(Fault.Allocation, Schedule.FirstUnseen), before, collect, Sequel.None))
        {
            allocations++;
        }

        Assert.True(allocations > 0, "The round allocated nothing.");
        foreach (Fault fault in Enum.GetValues<Fault>())
        {
            SweepEveryN(fault, Schedule.Once, Sequel.ExactRound);
            SweepEveryN(fault, Schedule.FromThen, Sequel.ExactRound);
            SweepEveryN(fault, Schedule.FromThen, Sequel.Retry);
        }

        void SweepEveryN(Fault fault, Schedule schedule, Sequel sequel)
        {
            int nth = 1;
            while (Attempt(new Plan(fault, schedule, nth), before, collect, sequel))
            {
                nth++;
            }

            Assert.True(fault == Fault.Allocation || nth > 5, $"The round made only {nth - 1} Java calls.");
        }
    }

    private static bool Attempt(Plan plan, Action? before, Action collect, Sequel sequel)
    {
        try
        {
            var scene = new Scene();
            scene.LetGo();
            if (before is not null)
            {
                before();
                scene.Change();
            }

            bool struck = Injector.Strikes(plan, collect);
            scene.AssertNothingIsLost();
            if (sequel == Sequel.Retry)
            {
                Collect.Gen1();
                collect();
                scene.AssertNothingIsLost();
            }

            if (sequel != Sequel.None || !struck)
            {
                scene.AssertNextRoundIsExact();
                scene.AssertAllDiesOnceDropped();
            }
            else
            {
                scene.Abandon();
            }

            return struck;
        }
        catch (Exception failure)
        {
            throw new InvalidOperationException($"{plan}, {sequel}; last failure: {Bridge.LastFailure}", failure);
        }
    }
}
