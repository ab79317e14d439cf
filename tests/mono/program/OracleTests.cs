using System;
using System.Linq;
using Android.Runtime;

namespace Tests
{
    static class OracleTests
    {
        public static void OneCollectionLeavesExactlyWhatIsReachable()
        {
            for (int seed = 0; seed < 30; seed++) Decide(() => Model.Random(seed, wrappersHaveEdges: false));
        }

        public static void AWrapperKeepsWhatItPointsTo()
        {
            for (int seed = 100; seed < 115; seed++) Decide(() => Model.Random(seed, wrappersHaveEdges: true));
        }

        // The default bridge keeps a hub as a component with no peer. These outnumber ART's locals.
        public static void HubsNeedNoPeer() => Decide(() => Model.Hubs(600));

        public static void AComponentLivesOrDiesWhole() => Decide(() => Model.Rings(20));

        public static void ThreadsCollectEachOthersGraphs()
        {
            var threads = Enumerable.Range(0, 4).Select(thread => OwnThread.Start(() =>
            {
                for (int seed = 200 + thread; seed < 224; seed += 4)
                {
                    Decide(() => Model.Random(seed, wrappersHaveEdges: seed % 3 == 0), alone: false);
                }
            })).ToList();
            threads.ForEach(thread => thread.Join());
        }

        public static void ANurseryCollectionDecidesYoungPeers() => Scene.CheckUnlessPinned("a young leak", () =>
        {
            Scene.Collect();
            Model model = Model.Random(7, wrappersHaveEdges: false);
            using (var scene = new Scene(model))
            {
                int fullCollections = GC.CollectionCount(1);
                Scene.Collect(generation: 0);
                scene.CheckNothingWasLost();
                Check.That(model.Nodes.Where(model.IsPeer).Except(model.MustLive()).Any(), "the graph has no garbage");
                return GC.CollectionCount(1) == fullCollections && model.MustLive().IsSupersetOf(scene.Survivors());
            }
        });

        public static void DeadPeersAreFinalized() => Scene.CheckUnlessPinned("a dead peer was not finalized", () =>
        {
            Model model = Model.Hubs(2);
            using (var scene = new Scene(model))
            {
                scene.KeepRoots(0);
                Scene.Collect();
                Scene.Collect();
                GC.WaitForPendingFinalizers();
                return model.Nodes.Where(model.IsPeer).All(node => Vertices.WasFinalized(scene.Id(node)));
            }
        });

        // Takes a graph through all its roots, one root in each heap, and none.
        static void Decide(Func<Model> makeModel, bool alone = true) => Scene.CheckUnlessPinned("a leak", () =>
        {
            Model model = makeModel();
            int collections = alone && !model.WrappersHaveEdges ? 1 : 40;
            int globalsBefore = Exports._monodroid_gref_get();
            using (var scene = new Scene(model))
            {
                foreach (int roots in new[] { int.MaxValue, 1, 0 })
                {
                    scene.KeepRoots(roots);
                    if (!scene.FreesGarbageWithin(collections)) return false;
                    if (collections == 1) CheckNoTraceOfTheRound(scene, globalsBefore);
                    if (alone) Settle();
                }
            }
            return true;
        });

        // Until it is finalized, a dead peer keeps what it points to from the bridge's eyes.
        static void Settle()
        {
            Scene.Collect();
            GC.WaitForPendingFinalizers();
        }

        static void CheckNoTraceOfTheRound(Scene scene, int globalsBefore)
        {
            var survivors = scene.Survivors();
            Check.Equal(globalsBefore + survivors.Count, Exports._monodroid_gref_get(), "global references");
            Check.Equal(0, Exports._monodroid_weak_gref_get(), "weak references");
            Check.That(!AndroidRuntimeInternal.BridgeProcessing, "BridgeProcessing stayed set");
            Check.Equal(0, survivors.Sum(node => Jni.Call("mirroredEdges", "(I)I", scene.Id(node))), "edges left");
        }
    }
}
