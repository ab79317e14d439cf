using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Threading;
using Android.Runtime;

namespace Tests
{
    // A holder's Java half can hold mirrored edges, and a wrapper's cannot.
    enum Kind { DotNetOnly, JavaOnly, Holder, Wrapper }

    interface IVertex
    {
        int Id { get; set; }
        List<IVertex> Edges { get; }
    }

    sealed class PlainVertex : IVertex
    {
        public int Id { get; set; }
        public List<IVertex> Edges { get; } = new List<IVertex>();
    }

    sealed class ObjectVertex : Java.Lang.Object, IVertex
    {
        public int Id { get; set; }
        public List<IVertex> Edges { get; } = new List<IVertex>();
    }

    sealed class ThrowableVertex : Java.Lang.Throwable, IVertex
    {
        public int Id { get; set; }
        public List<IVertex> Edges { get; } = new List<IVertex>();
    }

    sealed class InteropVertex : Java.Interop.JavaObject, IVertex
    {
        public int Id { get; set; }
        public List<IVertex> Edges { get; } = new List<IVertex>();
    }

    // Makes objects, and finds them again by number without keeping them alive.
    static class Vertices
    {
        static readonly ConcurrentDictionary<int, WeakReference> Known = new ConcurrentDictionary<int, WeakReference>();
        static readonly ConcurrentDictionary<int, bool> FinalizedIds = new ConcurrentDictionary<int, bool>();
        static int lastId;

        static Vertices() => Peers.Finalized += peer => FinalizedIds[((IVertex)peer).Id] = true;

        public static int ReserveIds(int count) => Interlocked.Add(ref lastId, count) - count + 1;

        // Its Java half, if it has one, is a Java root. Returns null for an object that only Java has.
        public static IVertex Make(int id, Kind kind)
        {
            if (kind != Kind.DotNetOnly) Jni.Call("make", "(IZ)V", id, kind == Kind.Holder ? 1 : 0);
            if (kind == Kind.JavaOnly) return null;

            IVertex vertex = kind == Kind.DotNetOnly ? new PlainVertex() : NewPeer(id);
            vertex.Id = id;
            if (vertex is IPeer peer) Peers.Construct(peer, (IntPtr)Jni.Call("get", "(I)Ljava/lang/Object;", id));
            Known[id] = new WeakReference(vertex);
            return vertex;
        }

        static IVertex NewPeer(int id)
        {
            if (id % 5 == 3) return new ThrowableVertex();
            if (id % 5 == 4) return new InteropVertex();
            return new ObjectVertex();
        }

        public static IVertex Find(int id) => (IVertex)Known[id].Target;

        public static bool HasHandle(int id) => Find(id) is IPeer peer && peer.Reference.Handle != IntPtr.Zero;

        public static bool WasFinalized(int id) => FinalizedIds.ContainsKey(id);

        public static bool JavaHas(int id) => Jni.Call("isAlive", "(I)I", id) != 0;

        public static void UnrootInJava(int id) => Jni.Call("unroot", "(I)V", id);

        public static void CheckUsable(IVertex vertex, int id)
        {
            Check.That(vertex != null, $"reachable object {id} was freed");
            if (!(vertex is IPeer peer)) return;
            Check.That(peer.Reference.Handle != IntPtr.Zero, $"reachable peer {id} lost its handle");
            Check.Equal(Reference.Global, peer.Reference.Type, $"the type of peer {id}'s handle");
            Check.Equal(id, Jni.Call("idOf", "(Ljava/lang/Object;)I", (long)peer.Reference.Handle), "the Java half");
            GC.KeepAlive(peer);
        }
    }
}
