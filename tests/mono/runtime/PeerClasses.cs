// The peer classes of dotnet/android, cut down to the fields that a bridge finds by name. One of these is defined:
//   FIELDS     .NET 8 and 9: the reference is in the object, and Java.Lang has base classes of its own.
//   BLOCK_10   .NET 10: it is in a control block of four fields.
//   BLOCK_11   .NET 11: it is in a control block of three.
//   UNKNOWN    No version: the reference is where no bridge would look.
using System;
using System.Runtime.InteropServices;
using Android.Runtime;

#pragma warning disable 169, 414, 649 // Only native code uses some of the fields.

namespace Java.Interop
{
#if FIELDS || UNKNOWN
    public class JavaObject : IPeer
    {
#if FIELDS
        IntPtr handle;
        int handle_type;
        IntPtr weak_handle;
        int refs_added;

        public Reference Reference
        {
            get => new Reference(handle, handle_type);
            set { handle = value.Handle; handle_type = value.Type; }
        }
#else
        public Reference Reference { get; set; }
#endif
        public int JniIdentityHashCode { get; set; }

        ~JavaObject() => Peers.FinalizePeer(this);
    }
#else
    [StructLayout(LayoutKind.Sequential)]
    struct ControlBlock
    {
        IntPtr handle;
        int handle_type;
#if BLOCK_10
        IntPtr weak_handle;
#endif
        int refs_added;

        public static unsafe Reference Read(ControlBlock* block) =>
            block == null ? default(Reference) : new Reference(block->handle, block->handle_type);

        // Frees the block along with the reference, so that a bridge which still used it would be seen to.
        public static unsafe void Write(ref ControlBlock* block, Reference reference)
        {
            var old = (IntPtr)block;
            ControlBlock* made = null;
            if (reference.Handle != IntPtr.Zero)
            {
                made = (ControlBlock*)Marshal.AllocHGlobal(sizeof(ControlBlock));
                *made = new ControlBlock { handle = reference.Handle, handle_type = reference.Type };
            }
            block = made;
            Marshal.FreeHGlobal(old);
        }
    }

    public unsafe class JavaObject : IPeer
    {
        int identityHashCode;
        ControlBlock* jniObjectReferenceControlBlock;

        public Reference Reference
        {
            get => ControlBlock.Read(jniObjectReferenceControlBlock);
            set => ControlBlock.Write(ref jniObjectReferenceControlBlock, value);
        }

        public int JniIdentityHashCode { get => identityHashCode; set => identityHashCode = value; }

        ~JavaObject() => Peers.FinalizePeer(this);
    }

    public unsafe class JavaException : Exception, IPeer
    {
        ControlBlock* jniObjectReferenceControlBlock;

        public Reference Reference
        {
            get => ControlBlock.Read(jniObjectReferenceControlBlock);
            set => ControlBlock.Write(ref jniObjectReferenceControlBlock, value);
        }

        public int JniIdentityHashCode { get; set; }

        ~JavaException() => Peers.FinalizePeer(this);
    }
#endif
}

namespace Java.Lang
{
#if FIELDS || UNKNOWN
    public class Object : IPeer
    {
        IntPtr key_handle;
        IntPtr weak_handle;
        int refs_added;
        int handle_type;
        IntPtr handle;

        public Reference Reference
        {
            get => new Reference(handle, handle_type);
            set { handle = value.Handle; handle_type = value.Type; }
        }

        public int JniIdentityHashCode { get => (int)key_handle; set => key_handle = (IntPtr)value; }

        ~Object() => Peers.FinalizePeer(this);
    }

    public class Throwable : Exception, IPeer
    {
        IntPtr handle;
        IntPtr key_handle;
        int handle_type;
        IntPtr weak_handle;
        int refs_added;

        public Reference Reference
        {
            get => new Reference(handle, handle_type);
            set { handle = value.Handle; handle_type = value.Type; }
        }

        public int JniIdentityHashCode { get => (int)key_handle; set => key_handle = (IntPtr)value; }

        ~Throwable() => Peers.FinalizePeer(this);
    }
#else
    public class Object : Interop.JavaObject { }

    public class Throwable : Interop.JavaException { }
#endif
}
