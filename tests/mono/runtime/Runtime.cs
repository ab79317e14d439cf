// What the tests need of dotnet/android's managed runtime. It uses each export as that does.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Android.Runtime
{
    public struct Reference
    {
        public const int Global = 2;

        public readonly IntPtr Handle;
        public readonly int Type;

        public Reference(IntPtr handle, int type)
        {
            Handle = handle;
            Type = type;
        }
    }

    public interface IPeer
    {
        Reference Reference { get; set; }
        int JniIdentityHashCode { get; set; }
    }

    public static class AndroidRuntimeInternal
    {
        public static volatile bool BridgeProcessing;

        public static void WaitForBridgeProcessing()
        {
            if (BridgeProcessing) Exports._monodroid_gc_wait_for_bridge_processing();
        }
    }

    public static class Exports
    {
        const string Library = "xa-internal-api";

        [DllImport(Library)] public static extern int _monodroid_gref_get();
        [DllImport(Library)] public static extern int _monodroid_weak_gref_get();
        [DllImport(Library)] public static extern int _monodroid_gref_dec();
        [DllImport(Library)] public static extern void _monodroid_gc_wait_for_bridge_processing();
        [DllImport(Library)] public static extern int _monodroid_gref_log(string message);
        [DllImport(Library)] public static extern IntPtr _monodroid_get_identity_hash_code(IntPtr env, IntPtr value);

        [DllImport(Library)]
        public static extern int _monodroid_gref_log_new(IntPtr source, byte sourceType, IntPtr made, byte madeType,
            string threadName, int threadId, string stack, int stackIsWritable);
    }

    // Defined in java.cpp.
    public static class Jni
    {
        const string Host = "__Internal";

        [DllImport(Host, EntryPoint = "jni_env")] public static extern IntPtr Env();
        [DllImport(Host, EntryPoint = "jni_is_attached")] public static extern bool IsAttached();
        [DllImport(Host, EntryPoint = "jni_promote")] public static extern IntPtr Promote(IntPtr local);
        [DllImport(Host, EntryPoint = "jni_delete_global")] public static extern void DeleteGlobal(IntPtr global);
        [DllImport(Host, EntryPoint = "jni_take_exception")] public static extern bool TakeException();

        [DllImport(Host, EntryPoint = "jni_register")]
        public static extern void Register(string name, string signature, IntPtr code);

        // Calls a static method of fixtures.mono.Heap. An exception stays pending.
        [DllImport(Host, EntryPoint = "jni_call")]
        public static extern long Call(string name, string signature, long first = 0, long second = 0);
    }

    public static class Peers
    {
        public static event Action<IPeer> Finalized;

        // Takes over a local reference.
        public static void Construct(IPeer peer, IntPtr local)
        {
            IntPtr global = Jni.Promote(local);
            Exports._monodroid_gref_log_new(local, (byte)'L', global, (byte)'G', Thread.CurrentThread.Name,
                Thread.CurrentThread.ManagedThreadId, "   at Android.Runtime.Peers.Construct()", 1);
            peer.JniIdentityHashCode = (int)Exports._monodroid_get_identity_hash_code(Jni.Env(), global);
            peer.Reference = new Reference(global, Reference.Global);
            Exports._monodroid_gref_log($"handle 0x{(long)global:x}; key_handle 0x{peer.JniIdentityHashCode:x}: " +
                $"Java Type: `fixtures/mono/Vertex`; MCW type: `{peer.GetType()}`\n");
        }

        public static void Dispose(IPeer peer)
        {
            IntPtr global = peer.Reference.Handle;
            if (global == IntPtr.Zero) return;
            peer.Reference = default(Reference);
            Exports._monodroid_gref_dec();
            Jni.DeleteGlobal(global);
        }

        internal static void FinalizePeer(IPeer peer)
        {
            // With no newline, as in the original.
            Exports._monodroid_gref_log($"Finalizing Instance.Type={peer.GetType()} " +
                $"PeerReference=0x{(long)peer.Reference.Handle:x}/G IdentityHashCode=0x{peer.JniIdentityHashCode:x} " +
                $"Instance=0x{RuntimeHelpers.GetHashCode(peer):x}");
            if (peer.Reference.Handle != IntPtr.Zero)
            {
                GC.ReRegisterForFinalize(peer);
                return;
            }
            peer.Reference = default(Reference);
            Finalized?.Invoke(peer);
        }
    }
}
