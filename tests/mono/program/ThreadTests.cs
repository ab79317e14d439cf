using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using Android.Runtime;

namespace Tests
{
    static class ThreadTests
    {
        [return: MarshalAs(UnmanagedType.U1)]
        delegate bool EventHandler(IntPtr env, IntPtr type, IntPtr listener, int id);

        // Listeners that only a Java stack holds are called while other threads run rounds. Each call swaps the
        // listener's wrapper for a young one, which nothing but the mirror keeps alive until the next call.
        public static void JavaThreadsCallInDuringRounds()
        {
            const int Listeners = 3, Calls = 400;
            int first = Vertices.ReserveIds(Listeners);
            var calls = new int[Listeners];
            EventHandler handler = (env, type, local, id) =>
            {
                AndroidRuntimeInternal.WaitForBridgeProcessing();
                IVertex listener = Vertices.Find(id);
                Vertices.CheckUsable(listener, id);
                foreach (IVertex wrapper in listener.Edges) Vertices.CheckUsable(wrapper, wrapper.Id);
                listener.Edges.Clear();
                listener.Edges.Add(Vertices.Make(Vertices.ReserveIds(1), Kind.Wrapper));
                Vertices.UnrootInJava(listener.Edges[0].Id);

                int call = ++calls[id - first];
                if (call % 20 == 0) GC.Collect(call / 20 % 2);
                return call < Calls;
            };
            Jni.Register("onEvent", "(Ljava/lang/Object;I)Z", Marshal.GetFunctionPointerForDelegate(handler));
            OwnThread.Run(() =>
            {
                for (int id = first; id < first + Listeners; id++) Vertices.Make(id, Kind.Holder);
            });

            Thread caller = OwnThread.Start(() => Jni.Call("callBack", "(II)V", first, Listeners));
            while (!caller.Join(20)) GC.Collect();
            Check.That(calls.All(count => count == Calls), "a listener missed calls");
            GC.KeepAlive(handler);
            Scene.Collect();
        }

        public static void TheWaitLastsUntilTheRoundEnds()
        {
            // Many holders, so that one pinned by a stale word does not cancel the round.
            using (new Scene(Model.Pairs(20)))
            {
                Scene.Collect(generation: 0); // Leaves the nursery empty, so that no round starts by itself.
                Jni.Call("stallNextRound", "()V");
                var ready = new ManualResetEvent(false);
                Thread watcher = OwnThread.Start(() =>
                {
                    // While a round holds SGen's lock no thread can allocate or compile, so rehearse.
                    foreach (bool inRound in new[] { false, true })
                    {
                        WaitAsACallerWould(inRound);
                        ready.Set();
                    }
                });
                ready.WaitOne();
                Scene.Collect();
                watcher.Join();
            }
        }

        static void WaitAsACallerWould(bool inRound)
        {
            Jni.Call("meetRound", "(Z)V", inRound ? 1 : 0);
            bool before = AndroidRuntimeInternal.BridgeProcessing;
            Jni.Call("resumeRound", "(Z)V", inRound ? 1 : 0);
            Exports._monodroid_gc_wait_for_bridge_processing();
            bool after = AndroidRuntimeInternal.BridgeProcessing;
            Check.Equal(inRound, before, "BridgeProcessing before the wait");
            Check.That(!after, "the wait returned during the round");
        }

        // Attaching takes Java locks, whose holder may be waiting for SGen's.
        public static void TheCollectingThreadIsNotAttached() => CollectOn(() =>
        {
            GC.Collect();
            Check.That(!Jni.IsAttached(), "the bridge attached the collecting thread");
        });

        public static void APendingJavaExceptionStaysPending() => CollectOn(() =>
        {
            Jni.Call("fail", "()V");
            GC.Collect();
            Check.That(Jni.TakeException(), "the exception is gone");
        });

        static void CollectOn(Action collector)
        {
            Model model = Model.Pairs(20);
            using (var scene = new Scene(model))
            {
                OwnThread.Run(collector);
                scene.CheckNothingWasLost();
                Check.That(scene.Survivors().Count < model.Kinds.Count, "no round ran");
            }
        }
    }
}
