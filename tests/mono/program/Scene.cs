using System;
using System.Collections.Generic;
using System.Linq;
using Android.Runtime;

namespace Tests
{
    // A model, built on the real heaps.
    sealed class Scene : IDisposable
    {
        readonly Model model;
        readonly int firstId;
        readonly Dictionary<int, IVertex> dotNetRoots = new Dictionary<int, IVertex>();

        public Scene(Model model)
        {
            this.model = model;
            firstId = Vertices.ReserveIds(model.Kinds.Count);
            OwnThread.Run(() =>
            {
                IVertex[] vertices = model.Nodes.Select(node => Vertices.Make(Id(node), model.Kinds[node])).ToArray();
                foreach (int node in model.Nodes)
                {
                    foreach (int target in model.DotNetEdges[node]) vertices[node].Edges.Add(vertices[target]);
                    foreach (int target in model.JavaEdges[node]) Jni.Call("link", "(II)V", Id(node), Id(target));
                }
                foreach (int node in model.DotNetRoots) dotNetRoots[node] = vertices[node];
                foreach (int node in model.Nodes.Except(model.JavaRoots)) Vertices.UnrootInJava(Id(node));
                Array.Clear(vertices, 0, vertices.Length);
            });
        }

        public int Id(int node) => firstId + node;

        public static void Collect(int generation = 1) => OwnThread.Run(() => GC.Collect(generation));

        // Keeps only the first few roots of each heap.
        public void KeepRoots(int count)
        {
            foreach (int node in model.DotNetRoots.Skip(count)) dotNetRoots.Remove(node);
            foreach (int node in model.JavaRoots.Skip(count)) Vertices.UnrootInJava(Id(node));
            foreach (List<int> roots in new[] { model.DotNetRoots, model.JavaRoots })
            {
                if (roots.Count > count) roots.RemoveRange(count, roots.Count - count);
            }
        }

        public void CheckNothingWasLost() => OwnThread.Run(() =>
        {
            foreach (int node in model.MustLive())
            {
                int id = Id(node);
                if (model.InDotNet(node)) Vertices.CheckUsable(Vertices.Find(id), id);
                if (model.InJava(node)) Check.That(Vertices.JavaHas(id), $"reachable Java object {id} was freed");
                Check.That(!Vertices.WasFinalized(id), $"reachable peer {id} was finalized");
            }
        });

        // The peers that still have a handle, or a Java half.
        public List<int> Survivors()
        {
            List<int> survivors = null;
            OwnThread.Run(() => survivors = model.Nodes
                .Where(node => model.IsPeer(node) && (Vertices.HasHandle(Id(node)) || Vertices.JavaHas(Id(node))))
                .ToList());
            return survivors;
        }

        // Collects at most `times` times, and says whether that freed every peer that it should.
        public bool FreesGarbageWithin(int times)
        {
            HashSet<int> mayLive = model.MayLive();
            for (; times > 0; times--)
            {
                Collect();
                CheckNothingWasLost();
                if (mayLive.IsSupersetOf(Survivors())) return true;
                GC.WaitForPendingFinalizers();
            }
            return false;
        }

        public void Dispose()
        {
            KeepRoots(0);
            OwnThread.Run(() =>
            {
                foreach (int node in model.Nodes.Where(model.IsPeer))
                {
                    if (Vertices.Find(Id(node)) is IPeer peer) Peers.Dispose(peer);
                }
            });
        }

        // A stale word on some stack can pin an object, which then looks like a leak. That word stays with its
        // object, so it spoils one attempt only, whereas a fault in the bridge spoils them all. A loss gets no
        // second chance: the checks for it end the process.
        public static void CheckUnlessPinned(string what, Func<bool> attempt) =>
            Check.That(Enumerable.Range(0, 8).Any(_ => attempt()), what);
    }
}
