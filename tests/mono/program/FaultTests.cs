using System;
using System.Linq;
using Android.Runtime;

namespace Tests
{
    static class FaultTests
    {
        public static void AHolderThatRefusesAnEdgeKeepsItsTarget() => Scene.CheckUnlessPinned("garbage survived", () =>
        {
            Jni.Call("refuseEdges", "(Z)V", 1);
            using (var scene = new Scene(Model.Pairs(20)))
            {
                string report = Output.Of(() => Scene.Collect());
                scene.CheckNothingWasLost();
                Check.That(report.Contains("OutOfMemoryError"), $"the failure was not reported: {report}");
                Jni.Call("refuseEdges", "(Z)V", 0);
                return scene.FreesGarbageWithin(1);
            }
        });

        // Dispose has run, or the constructor has not got as far as Java.
        public static void APeerWithNoHandleIsAnOrdinaryObject() => Scene.CheckUnlessPinned("garbage survived", () =>
        {
            Model model = Model.Pairs(20);
            using (var scene = new Scene(model))
            {
                OwnThread.Run(() =>
                {
                    foreach (IVertex holder in model.JavaRoots.Select(node => Vertices.Find(scene.Id(node))))
                    {
                        var between = new ObjectVertex();
                        between.Edges.Add(holder.Edges[0]);
                        holder.Edges[0] = between;
                    }
                });
                return scene.FreesGarbageWithin(1);
            }
        });

        // Activation lends the object a local reference, of type 0 or 1, and then its constructor throws.
        public static void AHalfMadePeerHoldsUpNoRound() => Scene.CheckUnlessPinned("garbage survived", () =>
        {
            using (var scene = new Scene(Model.Pairs(20)))
            {
                OwnThread.Run(() =>
                {
                    for (int count = 0; count < 20; count++)
                    {
                        new ObjectVertex().Reference = new Reference((IntPtr)0x7f1, count % 2);
                    }
                });
                return scene.FreesGarbageWithin(1);
            }
        });
    }

    // For a JVM with -XX:+DisableExplicitGC.
    static class RefusedCollectionTests
    {
        public static void NothingIsLost()
        {
            using (var scene = new Scene(Model.Hubs(4)))
            {
                Scene.Collect();
                scene.CheckNothingWasLost();
                Check.Equal(0, Exports._monodroid_weak_gref_get(), "weak references");
                Check.That(!AndroidRuntimeInternal.BridgeProcessing, "BridgeProcessing stayed set");
            }
        }
    }
}
